#!lua flags=no-writes
-- Counts the members of some days.
-- KEYS: meta, then day bitmaps
-- ARGV: the program, term, cache state
-- Returns a count for each day. Nil if the term or the cache state has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local counts = {}
for i = 2, #KEYS do
  counts[i - 1] = redis.call('BITCOUNT', KEYS[i])
end
return counts
