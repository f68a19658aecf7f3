#!lua flags=no-writes
-- Tells how many transactions of the slow path MySQL is known to have committed.
-- KEYS: each partition's meta
-- Returns a count for each
local counts = {}
for i, meta in ipairs(KEYS) do
  counts[i] = tonumber(redis.call('HGET', meta, 'commits')) or 0
end
return counts
