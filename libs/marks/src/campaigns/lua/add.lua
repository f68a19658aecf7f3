#!lua
-- Sets bits of a Bloom filter. Its first 8 bytes are the term for which it is known to be complete.
-- KEYS: meta, the filter
-- ARGV: the program, term, stamp, '1' to declare it complete, then offsets
-- Returns 1. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
for i = 5, #ARGV do
  redis.call('SETBIT', KEYS[2], ARGV[i], 1)
end
if ARGV[4] == '1' then
  redis.call('SETRANGE', KEYS[2], 0, struct.pack('>d', tonumber(ARGV[2])))
end
return 1
