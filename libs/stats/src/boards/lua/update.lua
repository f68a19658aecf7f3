#!lua
-- Takes entries off some of a program's top lists and offers others, of which the best stay.
-- KEYS: the index of the program's lists by the second at which they expire, then the lists.
-- ARGV: one text with a line for each of these: the size of a list; then for each list its time to live in seconds,
--       the numbers of withdrawals and of offers, and a value and a user id for each of those.
-- Returns for each list the value that an offer must now exceed.
local index, nextLine = KEYS[1], string.gmatch(ARGV[1], '[^\n]+')
local size = tonumber(nextLine())
local TTL_SLACK = 3600

local function keepFor(list, ttl)
  local now = tonumber(redis.call('TIME')[1])
  redis.call('EXPIREAT', list, now + ttl)
  redis.call('ZADD', index, now + ttl, list)
  redis.call('ZREMRANGEBYSCORE', index, '-inf', now - 1)
  redis.call('EXPIREAT', index, redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2])
end

local function update(list, ttl, withdrawals, offers)
  for _ = 1, withdrawals do
    local value, userId = nextLine(), nextLine()
    -- Any other value was written by another change, which may be a later one.
    if tonumber(redis.call('ZSCORE', list, userId)) == tonumber(value) then
      redis.call('ZREM', list, userId)
    end
  end

  if offers > 0 then
    local offered = {}
    for i = 1, 2 * offers do
      offered[i] = nextLine()
    end
    redis.call('ZADD', list, 'GT', unpack(offered))
    if math.abs(redis.call('TTL', list) - ttl) > TTL_SLACK then
      keepFor(list, ttl)
    end
  end

  if redis.call('ZCARD', list) < size then
    return 0
  end
  redis.call('ZREMRANGEBYRANK', list, 0, -size - 1)
  return tonumber(redis.call('ZRANGE', list, 0, 0, 'WITHSCORES')[2])
end

local bars = {}
for i = 2, #KEYS do
  bars[i - 1] = update(KEYS[i], tonumber(nextLine()), tonumber(nextLine()), tonumber(nextLine()))
end
return bars
