-- A partition's latest receipts are in two hashes, from a keyed hash of the member to lines of JSON. Once the newer one
-- is full or a day old, it takes the older one's place.
local RECEIPT_BYTES = 256 * 1024
local DAY_SECONDS = 86400

-- `packed` is the member's hash, 1 for an erasure, how many times the line's length counts, and the line.
local function keepReceipt(newer, older, packed)
  local member, isErasure, weight, start = struct.unpack('>c16BB', packed)
  local line, lines = string.sub(packed, start), ''
  if isErasure == 1 then
    redis.call('HDEL', older, member)
  else
    lines = redis.call('HGET', newer, member) or ''
  end
  redis.call('HSET', newer, member, lines .. line)

  local secondsLeft = redis.call('TTL', newer)
  if secondsLeft < 0 then
    secondsLeft = 2 * DAY_SECONDS
    redis.call('EXPIRE', newer, secondsLeft)
  end
  if redis.call('HINCRBY', newer, 'bytes', weight * #line) > RECEIPT_BYTES or secondsLeft < DAY_SECONDS then
    redis.call('RENAME', newer, older)
  end
end
