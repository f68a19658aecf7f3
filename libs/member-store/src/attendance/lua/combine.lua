#!lua
-- Folds day bitmaps into the members of any day and of every day. A long range comes in several calls.
-- KEYS: meta, a scratch key for "any", one for "every", then day bitmaps
-- ARGV: the program, term, cache state, '1' in the first call, '1' in the last
-- Returns the two counts, which the last call alone fills in. Nil if the term or the cache state has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local counts = { 0, 0 }
for i, operation in ipairs({ 'OR', 'AND' }) do
  local scratch = KEYS[1 + i]
  redis.call('BITOP', operation, scratch, ARGV[4] == '1' and KEYS[4] or scratch, unpack(KEYS, 4))
  if ARGV[5] == '1' then
    counts[i] = redis.call('BITCOUNT', scratch)
    redis.call('UNLINK', scratch)
  else
    redis.call('EXPIRE', scratch, 600)
  end
end
return counts
