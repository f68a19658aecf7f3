#!lua flags=allow-oom
-- Fences members, in place of any earlier fences. This counts as a change in the outbox, so that a Redis which
-- loses it falls behind MySQL's cursor and is found out.
-- KEYS: meta, outbox stream, a bucket for each member
-- ARGV: the program, term, cache state, token, then the user ids
-- Returns the head, then each member's value from before or nil. Nil if the term or the cache state has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local reply = { append(KEYS[1], KEYS[2], 1, '') }
for i = 3, #KEYS do
  local value = redis.call('HGET', KEYS[i], ARGV[i + 2])
  local slot, record = NO_SLOT, ''
  if value then
    slot, record = slotOf(value), string.sub(value, string.byte(value, 4) == 0 and 13 or 4)
  end
  redis.call('HSET', KEYS[i], ARGV[i + 2], withSlot(slot, '\0' .. ARGV[4] .. record))
  reply[i - 1] = value
end
return reply
