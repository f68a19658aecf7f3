#!lua flags=allow-oom
-- Deletes the copy of a list that is being removed.
-- KEYS: meta, the copy
-- ARGV: the program, term, stamp
-- Returns 1. Nil if the term or the stamp has changed.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
redis.call('UNLINK', KEYS[2])
return 1
