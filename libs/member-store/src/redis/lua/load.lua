#!lua flags=no-writes
-- Reads members' values.
-- KEYS: for each shard: meta, then a bucket for each member
-- ARGV: one text with a line for each of these, since an argument costs more than a line:
--       for each shard: the program, term, cache state, the number of members, then their user ids
-- Returns for each shard: the head, then each value or nil. Only -1 where the term or the cache state has changed.
local nextLine = string.gmatch(ARGV[1], '[^\n]+')
local replies, key = {}, 1
while key <= #KEYS do
  local current, head = isCurrent(KEYS[key], nextLine(), nextLine(), nextLine())
  local count = tonumber(nextLine())
  replies[#replies + 1] = current and head or -1
  for i = 1, count do
    local userId = nextLine()
    if current then
      replies[#replies + 1] = redis.call('HGET', KEYS[key + i], userId)
    end
  end
  key = key + 1 + count
end
return replies
