#!lua flags=allow-oom
-- Gives a member a new slot, in place of one that is another's or was never given out.
-- KEYS: meta, the bucket
-- ARGV: the program, term, cache state, user id, the value as it was read
-- Returns 1, or 0 if the member has left that slot. Nil if the term or the cache state has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local value = redis.call('HGET', KEYS[2], ARGV[4])
if not value or string.sub(value, 1, 3) ~= string.sub(ARGV[5], 1, 3) then
  return 0
end
-- A value that is cut short stays unreadable: an empty record would pass for a new member.
local rest = #value > 3 and string.sub(value, 4) or '\255'
redis.call('HSET', KEYS[2], ARGV[4], withSlot(takeSlots(KEYS[1], ARGV[1], 1), rest))
return 1
