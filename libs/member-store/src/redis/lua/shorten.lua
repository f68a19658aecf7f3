#!lua flags=allow-oom
-- Replaces records with copies that lack archived months. MySQL need not hear of it.
-- KEYS: a bucket for each member
-- ARGV: for each member: user id, the record as it was read, the shorter record
-- Returns how many records had changed meanwhile and were left alone
local changed = 0
for i, bucket in ipairs(KEYS) do
  local value = redis.call('HGET', bucket, ARGV[3 * i - 2])
  if value and string.sub(value, 4) == ARGV[3 * i - 1] then
    redis.call('HSET', bucket, ARGV[3 * i - 2], string.sub(value, 1, 3) .. ARGV[3 * i])
  else
    changed = changed + 1
  end
end
return changed
