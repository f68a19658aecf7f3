#!lua flags=no-writes
-- Asks a Bloom filter about one user.
-- KEYS: meta, the filter
-- ARGV: the program, term, stamp, then offsets
-- Returns 'no', 'maybe', or 'incomplete' if it has not been filled in this term. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
if redis.call('GETRANGE', KEYS[2], 0, 7) ~= struct.pack('>d', tonumber(ARGV[2])) then
  return 'incomplete'
end
for i = 4, #ARGV do
  if redis.call('GETBIT', KEYS[2], ARGV[i]) == 0 then
    return 'no'
  end
end
return 'maybe'
