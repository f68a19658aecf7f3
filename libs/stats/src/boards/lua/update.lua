#!lua
-- Takes entries off one top list and offers others, of which the best stay.
-- KEYS: the list, and the index of its program's lists by the second at which they expire.
-- ARGV: the list's size, its time to live in seconds, the number of withdrawals, then a value and a user id for
--       each withdrawal and each offer.
-- Returns the value that an offer must now exceed.
local list, index = KEYS[1], KEYS[2]
local size, ttl = tonumber(ARGV[1]), tonumber(ARGV[2])
local firstOffer = 4 + 2 * tonumber(ARGV[3])

for i = 4, firstOffer - 1, 2 do
  -- Any other value was written by another change, which may be a later one.
  if tonumber(redis.call('ZSCORE', list, ARGV[i + 1])) == tonumber(ARGV[i]) then
    redis.call('ZREM', list, ARGV[i + 1])
  end
end

if firstOffer <= #ARGV then
  redis.call('ZADD', list, 'GT', unpack(ARGV, firstOffer))
  redis.call('ZREMRANGEBYRANK', list, 0, -size - 1)

  local now = tonumber(redis.call('TIME')[1])
  redis.call('EXPIREAT', list, now + ttl)
  redis.call('ZADD', index, now + ttl, list)
  redis.call('ZREMRANGEBYSCORE', index, '-inf', now - 1)
  redis.call('EXPIREAT', index, redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2])
end

if redis.call('ZCARD', list) < size then return 0 end
return tonumber(redis.call('ZRANGE', list, 0, 0, 'WITHSCORES')[2])
