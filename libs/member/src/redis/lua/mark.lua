#!lua flags=allow-oom
-- Marks a member busy, in place of any earlier mark. The mark counts as a change in the outbox, so that
-- a Redis which loses it falls behind MySQL's cursor and is found out.
-- KEYS: meta, outbox stream, the bucket
-- ARGV: the program, term, stamp, user id, token
-- Returns { head, the value from before or nil }. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local value = redis.call('HGET', KEYS[3], ARGV[4])
local slot, record = NO_SLOT, ''
if value then
  slot, record = slotOf(value), string.sub(value, string.byte(value, 4) == 0 and 13 or 4)
end
redis.call('HSET', KEYS[3], ARGV[4], withSlot(slot, '\0' .. ARGV[5] .. record))
return { append(KEYS[1], KEYS[2], 1, ''), value }
