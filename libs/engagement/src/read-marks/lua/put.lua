#!lua flags=allow-oom
-- Brings a list's copy to a version: a newer one empties it, and an older one is ignored. Then adds fields.
-- A change calls this with no fields before it commits, which keeps out whatever was read before it.
-- key: the copy
-- args: the version, then fields and values
-- Returns 1.
local version, held = tonumber(args[1]), tonumber(redis.call('HGET', key, 'version')) or -1
if version > held then
  redis.call('UNLINK', key)
end
if version >= held then
  redis.call('HSET', key, 'version', args[1], unpack(args, 2))
  redis.call('EXPIRE', key, 3600)
end
return 1
