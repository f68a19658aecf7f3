-- Helpers for scripts that touch members' records. A bucket is a hash from user id to a value:
--   3 bytes  the member's slot, which is their offset in the partition's day bitmaps
--   the rest the record; or, while the member is fenced: a zero byte, an 8-byte token, then the record if there is one
-- The partition's meta hash has two fields for each program: its cache state (`stamp`), and how many slots it has given out.
local NO_SLOT = 16777215

local function slotOf(value)
  return (struct.unpack('>I3', value))
end

local function withSlot(slot, record)
  return struct.pack('>I3c0', slot, record)
end

-- Returns the first of `count` new slots. A negative count gives the latest back.
local function takeSlots(meta, program, count)
  local used = redis.call('HINCRBY', meta, 'slots:' .. program, count)
  if used > NO_SLOT then
    error('The program has reached its limit of members')
  end
  return used - count
end

-- Whether the caller's term and cache state still hold. Also returns the head and the trimmed count.
local function isCurrent(meta, program, term, cacheState)
  local foundTerm, head, trimmed, foundState = readMeta(meta, 'stamp:' .. program)
  return foundTerm ~= '0' and foundTerm == term and foundState == cacheState, head, trimmed
end
