#!lua flags=allow-oom
-- Reads a program's cache state in a partition. Where it has none, starts a generation that is cold from the head on.
-- KEYS: meta
-- ARGV: the program, the caller's term, the name for a new generation, '1' to start one in any case
-- Returns { term, head, cache state, slots }. The cache state means nothing unless the term is the caller's.
local meta, program = KEYS[1], ARGV[1]
local term, head, _, cacheState = readMeta(meta, 'stamp:' .. program)
if term ~= '0' and term == ARGV[2] and (cacheState == '' or ARGV[4] == '1') then
  cacheState = ARGV[3] .. ':' .. digits(head)
  redis.call('HSET', meta, 'stamp:' .. program, cacheState, 'slots:' .. program, 0)
end
return { term, head, cacheState, tonumber(redis.call('HGET', meta, 'slots:' .. program)) or 0 }
