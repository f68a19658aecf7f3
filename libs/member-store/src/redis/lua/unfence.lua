#!lua flags=allow-oom
-- Ends members' fences with new records, where the fences still have the caller's token.
-- KEYS: meta, outbox stream, the newer and the older receipts, a bucket for each member, then day bitmaps
-- ARGV: the program, generation, token, '1' if a member may have been erased, MySQL's commits or 0;
--       then for each member: user id, the record before and after or '', a receipt or '', and their day bits, each as
--       an index into KEYS in two bytes and the bit in one
local meta, program, generation, fence = KEYS[1], ARGV[1], ARGV[2], '\0' .. ARGV[3]
local _, _, _, cacheState = readMeta(meta, 'stamp:' .. program)
if string.match(cacheState, '^[^:]*') ~= generation then
  return
end

if tonumber(ARGV[5]) > (tonumber(redis.call('HGET', meta, 'commits')) or 0) then
  redis.call('HSET', meta, 'commits', ARGV[5])
end

local function unfence(bucket, userId, was, record, receipt, bits)
  local value = redis.call('HGET', bucket, userId)
  if not value or string.byte(value, 4) ~= 0 then
    return
  end
  local isOwn = string.sub(value, 4, 12) == fence
  if not isOwn and string.sub(value, 13) ~= was then
    return
  end
  if receipt ~= '' then
    keepReceipt(KEYS[3], KEYS[4], receipt)
  end
  if not isOwn then
    -- Whoever has taken the fence over may fail, and MySQL may then lose this change. So it goes under their fence.
    redis.call('HSET', bucket, userId, string.sub(value, 1, 12) .. record)
    return
  end
  local slot = slotOf(value)
  if record ~= '' then
    slot = slot == NO_SLOT and takeSlots(meta, program, 1) or slot
    redis.call('HSET', bucket, userId, withSlot(slot, record))
  else
    redis.call('HDEL', bucket, userId)
  end
  for start = 1, slot == NO_SLOT and 0 or #bits, 3 do
    local day, bit = struct.unpack('>I2B', bits, start)
    -- Clearing a bit that is not set would make an empty bitmap.
    if bit == 1 or redis.call('GETBIT', KEYS[day], slot) == 1 then
      redis.call('SETBIT', KEYS[day], slot, bit)
    end
  end
end

for i = 1, (#ARGV - 5) / 5 do
  unfence(KEYS[4 + i], unpack(ARGV, 1 + 5 * i, 5 + 5 * i))
end
if ARGV[4] == '1' and cacheState ~= generation then
  -- In a cold generation, a rebuild may have read the member before the erasure. A new cache state makes it read again.
  redis.call('HSET', meta, 'stamp:' .. program, generation .. ':' .. digits(append(meta, KEYS[2], 1, '')))
end
