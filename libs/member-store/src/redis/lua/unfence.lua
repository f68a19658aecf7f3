#!lua flags=allow-oom
-- Ends members' fences with new records, where the fences still have the caller's token.
-- KEYS: for each shard: meta, outbox stream, the newer and the older receipts; then the keys that the members point to
-- ARGV: one string with, for each shard, each after its length: the program, generation, token, MySQL's commits or 0,
--       '1' if a member may have been erased, and the members.
--       A member is their bucket's index into KEYS, then each after its length: the user id, the record before and after
--       or '', a receipt or '', and their day bits, each as an index into KEYS in two bytes and the bit in one.
local function setBits(slot, bits)
  for start = 1, #bits, 3 do
    local day, bit = struct.unpack('>I2B', bits, start)
    -- Clearing a bit that is not set would make an empty bitmap.
    if bit == 1 or redis.call('GETBIT', KEYS[day], slot) == 1 then
      redis.call('SETBIT', KEYS[day], slot, bit)
    end
  end
end

local function unfence(shard, bucket, userId, was, record, receipt, bits)
  local value = redis.call('HGET', bucket, userId)
  if not value or string.byte(value, 4) ~= 0 then
    return
  end
  local isOwn = string.sub(value, 5, 12) == shard.token
  if not isOwn and string.sub(value, 13) ~= was then
    return
  end
  if receipt ~= '' then
    keepReceipt(shard.newerReceipts, shard.olderReceipts, receipt)
  end
  if not isOwn then
    -- Whoever has taken the fence over may fail, and MySQL may then lose this change. So it goes under their fence.
    redis.call('HSET', bucket, userId, string.sub(value, 1, 12) .. record)
    return
  end
  local slot = slotOf(value)
  if record ~= '' then
    slot = slot == NO_SLOT and takeSlots(shard.meta, shard.program, 1) or slot
    redis.call('HSET', bucket, userId, withSlot(slot, record))
  else
    redis.call('HDEL', bucket, userId)
  end
  if slot ~= NO_SLOT then
    setBits(slot, bits)
  end
end

local function unfenceAll(shard, generation, commits, mayBeErased, members)
  local meta, stamp = shard.meta, 'stamp:' .. shard.program
  local cacheState, knownCommits = unpack(redis.call('HMGET', meta, stamp, 'commits'))
  if string.match(cacheState or '', '^[^:]*') ~= generation then
    return
  end
  if tonumber(commits) > (tonumber(knownCommits) or 0) then
    redis.call('HSET', meta, 'commits', commits)
  end
  local start = 1
  while start <= #members do
    local bucket, userId, was, record, receipt, bits
    bucket, userId, was, record, receipt, bits, start = struct.unpack('>I2Bc0I2c0I2c0I4c0I4c0', members, start)
    unfence(shard, KEYS[bucket], userId, was, record, receipt, bits)
  end
  if mayBeErased == '1' and cacheState ~= generation then
    -- In a cold generation, a rebuild may have read the member before the erasure. A new cache state makes it read again.
    redis.call('HSET', meta, stamp, generation .. ':' .. digits(append(meta, shard.stream, 1, '')))
  end
end

local key, start = 1, 1
while start <= #ARGV[1] do
  local shard = { meta = KEYS[key], stream = KEYS[key + 1], newerReceipts = KEYS[key + 2], olderReceipts = KEYS[key + 3] }
  local generation, commits, mayBeErased, members
  shard.program, generation, shard.token, commits, mayBeErased, members, start =
    struct.unpack('>Bc0Bc0Bc0Bc0Bc0I4c0', ARGV[1], start)
  unfenceAll(shard, generation, commits, mayBeErased, members)
  key = key + 4
end
