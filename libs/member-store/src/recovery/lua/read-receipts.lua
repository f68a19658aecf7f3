#!lua flags=no-writes
-- Reads members' receipts.
-- KEYS: the newer receipts, the older receipts
-- ARGV: a hash for each member
-- Returns each member's lines, oldest first
local replies = {}
for i, member in ipairs(ARGV) do
  replies[i] = (redis.call('HGET', KEYS[2], member) or '') .. (redis.call('HGET', KEYS[1], member) or '')
end
return replies
