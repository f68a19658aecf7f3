#!lua flags=no-writes
-- Reads members' values together with their bits in some day bitmaps.
-- KEYS: meta, a bucket for each member, then day bitmaps
-- ARGV: the program, term, cache state, then a user id for each member
-- Returns the head and the number of slots given out; then for each member the value or nil, and a '1' or '0' for
--       each day bitmap. Nil if the term or the cache state has changed.
local current, head = isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3])
if not current then
  return nil
end
local count = #ARGV - 3
local reply = { head, tonumber(redis.call('HGET', KEYS[1], 'slots:' .. ARGV[1])) or 0 }
for i = 1, count do
  local value, bits = redis.call('HGET', KEYS[1 + i], ARGV[3 + i]), {}
  if value and #value >= 3 then
    local slot = digits(slotOf(value))
    for key = count + 2, #KEYS do
      bits[#bits + 1] = redis.call('GETBIT', KEYS[key], slot) == 1 and '1' or '0'
    end
  end
  reply[2 * i + 1], reply[2 * i + 2] = value, table.concat(bits)
end
return reply
