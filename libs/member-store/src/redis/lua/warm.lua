#!lua flags=allow-oom
-- Declares that a generation holds every member, so that a missing record means a new one.
-- KEYS: meta
-- ARGV: the program, the term under which the members were installed, the generation
-- Returns 1, or 0 if the term or the generation has ended
local term, _, _, cacheState = readMeta(KEYS[1], 'stamp:' .. ARGV[1])
if term == '0' or term ~= ARGV[2] or string.match(cacheState, '^[^:]*') ~= ARGV[3] then
  return 0
end
redis.call('HSET', KEYS[1], 'stamp:' .. ARGV[1], ARGV[3])
return 1
