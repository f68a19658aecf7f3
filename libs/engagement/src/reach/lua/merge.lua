#!lua flags=allow-oom
-- Merges HyperLogLogs. It leaves no key behind.
-- KEYS: two scratch keys
-- ARGV: the sketches
-- Returns { the merged sketch, its estimate, then each given sketch's estimate }
local merged, one = KEYS[1], KEYS[2]
local estimates = {}
redis.call('DEL', merged)
for i, sketch in ipairs(ARGV) do
  redis.call('SET', one, sketch)
  estimates[i] = redis.call('PFCOUNT', one)
  redis.call('PFMERGE', merged, one)
end
local estimate = redis.call('PFCOUNT', merged)
local sketch = redis.call('GET', merged)
redis.call('DEL', merged, one)
return { sketch, estimate, unpack(estimates) }
