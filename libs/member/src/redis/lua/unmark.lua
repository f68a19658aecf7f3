#!lua flags=allow-oom
-- Ends a member's busy mark with a new record, if the mark still has the caller's token.
-- KEYS: meta, outbox stream, the bucket, then day bitmaps
-- ARGV: the program, epoch, user id, token, the record or '' for none, a '1' or '0' for each day bitmap,
--       '1' if the member may have been erased
-- Returns 1, or 0 if the mark is gone or another's
local meta, bucket, program, userId, record = KEYS[1], KEYS[3], ARGV[1], ARGV[3], ARGV[5]
local _, _, _, stamp = readMeta(meta, 'stamp:' .. program)
local value = redis.call('HGET', bucket, userId)
if string.match(stamp, '^[^:]*') ~= ARGV[2] or not value or string.sub(value, 4, 12) ~= '\0' .. ARGV[4] then
  return 0
end

local slot = slotOf(value)
if record ~= '' then
  slot = slot == NO_SLOT and takeSlots(meta, program, 1) or slot
  redis.call('HSET', bucket, userId, withSlot(slot, record))
else
  redis.call('HDEL', bucket, userId)
end
if ARGV[7] == '1' and stamp ~= ARGV[2] then
  -- In a cold epoch, a rebuild may have read the member before the erasure. A new stamp makes it read again.
  redis.call('HSET', meta, 'stamp:' .. program, ARGV[2] .. ':' .. digits(append(meta, KEYS[2], 1, '')))
end
if slot ~= NO_SLOT then
  for i = 4, #KEYS do
    local bit = tonumber(string.sub(ARGV[6], i - 3, i - 3))
    if redis.call('GETBIT', KEYS[i], slot) ~= bit then
      redis.call('SETBIT', KEYS[i], slot, bit)
    end
  end
end
return 1
