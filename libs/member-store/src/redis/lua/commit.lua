#!lua
-- Writes each record that is still as it was loaded, sets its day's bit, and adds the change to the outbox.
-- KEYS: for each shard: meta, outbox stream; then the buckets and day bitmaps that the changes point to
-- ARGV: the most changes that an outbox may hold; then in one string for each shard:
--       its program, its term, its cache state and its changes, each after its length.
--       A change is two indexes into KEYS (its bucket, its day bitmap or 0), then what `writeChange` writes.
-- Returns for each shard: the head, then a '1' or '0' for each change.
--       The head is -1 where the term or the cache state has changed, and -2 where the outbox is full.
local limit = tonumber(ARGV[1])

local function commit(meta, stream, program, term, cacheState, changes)
  local current, head, trimmed = isCurrent(meta, program, term, cacheState)
  if not current then
    return -1, ''
  elseif head - trimmed >= limit then
    return -2, ''
  end

  local verdicts, applied, start = {}, {}, 1
  while start <= #changes do
    local bucket, day, userId, before, after, factsLength, facts = struct.unpack('>I2I2Bc0I2c0I2c0I4', changes, start)
    local value = redis.call('HGET', KEYS[bucket], userId)
    local isUnchanged = (value and string.sub(value, 4) or '') == before
    if isUnchanged then
      local slot = value and slotOf(value) or takeSlots(meta, program, 1)
      redis.call('HSET', KEYS[bucket], userId, withSlot(slot, after))
      if day > 0 then
        redis.call('SETBIT', KEYS[day], slot, 1)
      end
      applied[#applied + 1] = string.sub(changes, start + 4, facts + factsLength - 1)
    end
    verdicts[#verdicts + 1] = isUnchanged and '1' or '0'
    start = facts + factsLength
  end
  if #applied > 0 then
    head = append(meta, stream, #applied, table.concat(applied))
  end
  return head, table.concat(verdicts)
end

local replies, start = {}, 1
while start <= #ARGV[2] do
  local program, term, cacheState, changes
  program, term, cacheState, changes, start = struct.unpack('>Bc0Bc0Bc0I4c0', ARGV[2], start)
  local i = #replies + 1
  replies[i], replies[i + 1] = commit(KEYS[i], KEYS[i + 1], program, term, cacheState, changes)
end
return replies
