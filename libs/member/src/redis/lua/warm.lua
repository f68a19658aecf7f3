#!lua flags=allow-oom
-- Declares that an epoch holds every member, so that a missing record means a new one.
-- KEYS: meta
-- ARGV: the program, the term under which the members were installed, the epoch
-- Returns 1, or 0 if the term or the epoch has ended
local term, _, _, stamp = readMeta(KEYS[1], 'stamp:' .. ARGV[1])
if term == '0' or term ~= ARGV[2] or string.match(stamp, '^[^:]*') ~= ARGV[3] then
  return 0
end
redis.call('HSET', KEYS[1], 'stamp:' .. ARGV[1], ARGV[3])
return 1
