#!lua
-- Writes each record that is still as it was loaded, sets its day's bit, and adds the change to the outbox.
-- KEYS: for each shard: meta, outbox stream; then the buckets and day bitmaps that the changes point to
-- ARGV: the most changes that an outbox may hold;
--       in one string for each shard: its program, term and cache state, each after its length; how many changes it
--       has, and how many are of new members; then, after their length, the changes as `writeChange` writes them;
--       in one string for each change: two indexes into KEYS, of its bucket and of its day bitmap or 0.
-- Returns a head for each shard, and the numbers of the changes that did not apply, counted from 0 over all shards.
--       The head is -1 where the term or the cache state has changed, and -2 where the outbox is full.
local limit, shards, places = tonumber(ARGV[1]), ARGV[2], ARGV[3]
local heads, lost = {}, {}

-- Returns the member's slot, or nil if someone else has changed the record.
local function replace(bucket, userId, before, after, freeSlot)
  if before == '' and redis.call('HSETNX', bucket, userId, withSlot(freeSlot, after)) == 1 then
    return freeSlot, true
  end
  local value = redis.call('HGET', bucket, userId)
  if value and string.sub(value, 4) == before then
    local slot = slotOf(value)
    redis.call('HSET', bucket, userId, withSlot(slot, after))
    return slot
  end
end

local function commit(meta, stream, program, term, cacheState, first, count, newMembers, changes)
  local current, head, trimmed = isCurrent(meta, program, term, cacheState)
  if not current then
    return -1
  elseif head - trimmed >= limit then
    return -2
  end

  local firstSlot, slotsUsed = newMembers > 0 and takeSlots(meta, program, newMembers) or 0, 0
  -- The changes that applied are `kept` and those from `keptFrom` on. Nearly always that is all of them, uncopied.
  local kept, keptFrom, applied, start = '', 1, 0, 1
  for number = first, first + count - 1 do
    local bucket, day = struct.unpack('>I2I2', places, 4 * number + 1)
    local userId, before, after, factsLength, facts = struct.unpack('>Bc0I2c0I2c0I4', changes, start)
    local slot, isNew = replace(KEYS[bucket], userId, before, after, firstSlot + slotsUsed)
    if slot then
      applied, slotsUsed = applied + 1, slotsUsed + (isNew and 1 or 0)
      if day > 0 then
        redis.call('SETBIT', KEYS[day], slot, '1')
      end
    else
      lost[#lost + 1] = number
      kept, keptFrom = kept .. string.sub(changes, keptFrom, start - 1), facts + factsLength
    end
    start = facts + factsLength
  end
  if slotsUsed < newMembers then
    takeSlots(meta, program, slotsUsed - newMembers)
  end
  if applied == 0 then
    return head
  end
  return append(meta, stream, applied, applied == count and changes or kept .. string.sub(changes, keptFrom))
end

local start, first = 1, 0
while start <= #shards do
  local program, term, cacheState, count, newMembers, changes
  program, term, cacheState, count, newMembers, changes, start = struct.unpack('>Bc0Bc0Bc0I2I2I4c0', shards, start)
  local i = #heads + 1
  heads[i] = commit(KEYS[2 * i - 1], KEYS[2 * i], program, term, cacheState, first, count, newMembers, changes)
  first = first + count
end
return { heads, lost }
