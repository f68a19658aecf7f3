#!lua flags=no-writes
-- Reads members' values.
-- KEYS: for each partition: meta, then a bucket for each member
-- ARGV: the program; then for each partition: term, stamp, the number of members, then their user ids
-- Returns for each partition: the head, then each value or nil. Only -1 where the term or the stamp has changed.
local program = ARGV[1]
local replies = {}
local key, arg = 1, 2
while key <= #KEYS do
  local count = tonumber(ARGV[arg + 2])
  local current, head = isCurrent(KEYS[key], program, ARGV[arg], ARGV[arg + 1])
  replies[#replies + 1] = current and head or -1
  if current then
    for i = 1, count do
      replies[#replies + 1] = redis.call('HGET', KEYS[key + i], ARGV[arg + 2 + i])
    end
  end
  key, arg = key + 1 + count, arg + 3 + count
end
return replies
