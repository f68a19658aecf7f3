#!lua flags=allow-oom
-- Keeps a copy, unless one of this revision or a later one is there.
-- KEYS: revisions, copies
-- ARGV: the field, the revision, the copy
if tonumber(ARGV[2]) > (tonumber(redis.call('HGET', KEYS[1], ARGV[1])) or -1) then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
  redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
end
