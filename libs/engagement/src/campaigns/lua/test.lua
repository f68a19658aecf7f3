#!lua flags=no-writes
-- Asks a Bloom filter about one user.
-- key: the filter
-- args: offsets
-- Returns 'no', 'maybe', or 'incomplete' if it has not been filled in this term.
if redis.call('GETRANGE', key, 0, 7) ~= struct.pack('>d', term) then
  return 'incomplete'
end
for i = 1, #args do
  if redis.call('GETBIT', key, args[i]) == 0 then
    return 'no'
  end
end
return 'maybe'
