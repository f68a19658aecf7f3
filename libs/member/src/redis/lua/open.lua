#!lua flags=allow-oom
-- Reads a program's stamp in a partition. Where it has none, starts an epoch that is cold from the head on.
-- KEYS: meta
-- ARGV: the program, the caller's term, the name for a new epoch, '1' to start one in any case
-- Returns { term, head, stamp, slots }. The stamp means nothing unless the term is the caller's.
local meta, program = KEYS[1], ARGV[1]
local term, head, _, stamp = readMeta(meta, 'stamp:' .. program)
if term ~= '0' and term == ARGV[2] and (stamp == '' or ARGV[4] == '1') then
  stamp = ARGV[3] .. ':' .. digits(head)
  redis.call('HSET', meta, 'stamp:' .. program, stamp, 'slots:' .. program, 0)
end
return { term, head, stamp, tonumber(redis.call('HGET', meta, 'slots:' .. program)) or 0 }
