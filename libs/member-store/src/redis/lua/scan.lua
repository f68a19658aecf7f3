#!lua flags=no-writes
-- Reads whole buckets.
-- KEYS: meta, then buckets
-- ARGV: the program, term, cache state
-- Returns the head, then a user id and a value for each member. Nil if the term or the cache state has changed.
local current, head = isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3])
if not current then
  return nil
end
local reply = { head }
for i = 2, #KEYS do
  for _, item in ipairs(redis.call('HGETALL', KEYS[i])) do
    reply[#reply + 1] = item
  end
end
return reply
