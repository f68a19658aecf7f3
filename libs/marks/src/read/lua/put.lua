#!lua flags=allow-oom
-- Brings a list's copy to a version: a newer one empties it, and an older one is ignored. Then adds fields.
-- A change calls this with no fields before it commits, which keeps out whatever was read before it.
-- KEYS: meta, the copy
-- ARGV: the program, term, stamp, the version, then fields and values
-- Returns 1. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local version, held = tonumber(ARGV[4]), tonumber(redis.call('HGET', KEYS[2], 'version')) or -1
if version > held then
  redis.call('UNLINK', KEYS[2])
end
if version >= held then
  redis.call('HSET', KEYS[2], 'version', ARGV[4], unpack(ARGV, 5))
  redis.call('EXPIRE', KEYS[2], 3600)
end
return 1
