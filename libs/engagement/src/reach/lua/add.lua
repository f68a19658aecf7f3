#!lua
-- Adds users to Redis's copy of a day's sketch, and tells whether MySQL may lack something of it.
-- KEYS: the sketch, its flag for "MySQL has all of this"
-- ARGV: user ids
-- Returns the sketch if it must be stored, or nil
if redis.call('PFADD', KEYS[1], unpack(ARGV)) == 1 then
  redis.call('DEL', KEYS[2])
end
redis.call('EXPIRE', KEYS[1], 172800)
return redis.call('EXISTS', KEYS[2]) == 0 and redis.call('GET', KEYS[1]) or nil
