#!lua flags=allow-oom
-- Deletes the copy of a list that is being removed.
-- key: the copy
-- Returns 1.
redis.call('UNLINK', key)
return 1
