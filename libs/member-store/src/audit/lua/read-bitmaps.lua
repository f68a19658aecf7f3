#!lua flags=no-writes
-- Reads the same stretch of several day bitmaps.
-- KEYS: meta, then day bitmaps
-- ARGV: the program, term, cache state, the first and the last byte
-- Returns the number of slots given out, then for each bitmap its whole length and the stretch.
--       Nil if the term or the cache state has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local reply = { tonumber(redis.call('HGET', KEYS[1], 'slots:' .. ARGV[1])) or 0 }
for i = 2, #KEYS do
  reply[2 * i - 2] = redis.call('STRLEN', KEYS[i])
  reply[2 * i - 1] = redis.call('GETRANGE', KEYS[i], ARGV[4], ARGV[5])
end
return reply
