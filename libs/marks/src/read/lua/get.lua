#!lua flags=no-writes
-- Reads fields of a list's copy: 'total', or block numbers.
-- KEYS: meta, the copy
-- ARGV: the program, term, stamp, then the fields
-- Returns a value or nil for each. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
return redis.call('HMGET', KEYS[2], unpack(ARGV, 4))
