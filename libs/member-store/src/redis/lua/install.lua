#!lua
-- Puts members from MySQL into a cold generation, in consecutive slots, so that a day's bits are written 32 at a time.
-- KEYS: meta, a bucket for each member, then day bitmaps
-- ARGV: the program, term, cache state, the number of members; a user id and a record for each; then each day's bits
-- Returns nil if the term or the cache state has changed. Otherwise the indexes of the members who are there already:
--       if there are any, nothing is written.
local meta, program, count = KEYS[1], ARGV[1], tonumber(ARGV[4])
if not isCurrent(meta, program, ARGV[2], ARGV[3]) then
  return nil
end

local present = {}
for i = 1, count do
  if redis.call('HEXISTS', KEYS[1 + i], ARGV[3 + 2 * i]) == 1 then
    present[#present + 1] = i - 1
  end
end
if #present > 0 then
  return present
end

local firstSlot = takeSlots(meta, program, count)
for i = 1, count do
  redis.call('HSET', KEYS[1 + i], ARGV[3 + 2 * i], withSlot(firstSlot + i - 1, ARGV[4 + 2 * i]))
end
for day = 1, #KEYS - 1 - count do
  local bits, sets = ARGV[4 + 2 * count + day], {}
  for word = 0, #bits / 4 - 1 do
    local at = #sets
    sets[at + 1], sets[at + 2], sets[at + 3] = 'SET', 'u32', firstSlot + 32 * word
    sets[at + 4] = digits((struct.unpack('>I4', bits, 4 * word + 1)))
  end
  redis.call('BITFIELD', KEYS[1 + count + day], unpack(sets))
end
return present
