#!lua flags=allow-oom
-- Notes that MySQL has all of a sketch, unless it has changed since it was read.
-- KEYS: the sketch, its flag
-- ARGV: the sketch as it was read
if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('SET', KEYS[2], 1, 'EX', 172800)
end
