#!lua flags=allow-oom
-- Clears bits that belong to no member, except in slots that have been given out since they were found.
-- KEYS: meta, the day bitmap
-- ARGV: the program, how many slots had been given out when the search began, then the slots
-- Returns nothing
local before, now = tonumber(ARGV[2]), tonumber(redis.call('HGET', KEYS[1], 'slots:' .. ARGV[1])) or 0
for i = 3, #ARGV do
  local slot = tonumber(ARGV[i])
  if (slot < before or slot >= now) and redis.call('GETBIT', KEYS[2], ARGV[i]) == 1 then
    redis.call('SETBIT', KEYS[2], ARGV[i], 0)
  end
end
