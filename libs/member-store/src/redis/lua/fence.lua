#!lua flags=allow-oom
-- Fences members, in place of any earlier fences. This counts as a change in the outbox, so that a Redis which
-- loses it falls behind MySQL's cursor and is found out.
-- KEYS: for each shard: meta, outbox stream, then a bucket for each member
-- ARGV: the shards and user ids as `load.lua` takes them, and the token
-- Returns for each shard: the head, then each value from before or nil. Only -1 where the term or the cache state has changed.
local function fence(bucket, userId)
  local value = redis.call('HGET', bucket, userId)
  local slot, record = NO_SLOT, ''
  if value then
    slot, record = slotOf(value), string.sub(value, string.byte(value, 4) == 0 and 13 or 4)
  end
  redis.call('HSET', bucket, userId, withSlot(slot, '\0' .. ARGV[2] .. record))
  return value
end

local nextLine = string.gmatch(ARGV[1], '[^\n]+')
local replies, key = {}, 1
while key <= #KEYS do
  local current = isCurrent(KEYS[key], nextLine(), nextLine(), nextLine())
  local count = tonumber(nextLine())
  replies[#replies + 1] = current and append(KEYS[key], KEYS[key + 1], 1, '') or -1
  for i = 1, count do
    local userId = nextLine()
    if current then
      replies[#replies + 1] = fence(KEYS[key + 1 + i], userId)
    end
  end
  key = key + 2 + count
end
return replies
