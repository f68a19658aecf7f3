#!lua flags=no-writes
-- Reads fields of a list's copy: 'total', or block numbers.
-- key: the copy
-- args: the fields
-- Returns a value or nil for each.
return redis.call('HMGET', key, unpack(args))
