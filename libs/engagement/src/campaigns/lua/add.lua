#!lua
-- Sets bits of a Bloom filter. Its first 8 bytes are the term for which it is known to be complete.
-- key: the filter
-- args: '1' to declare it complete, then offsets
-- Returns 1.
for i = 2, #args do
  redis.call('SETBIT', key, args[i], 1)
end
if args[1] == '1' then
  redis.call('SETRANGE', key, 0, struct.pack('>d', term))
end
return 1
