#!lua
-- Changes no member, but Redis refuses it wherever it would refuse a commit: it has the same flags and helpers, and
-- asks for the right to each command that a change of a member needs.
-- KEYS: for each partition: meta
-- ARGV: the installation's two names
-- Returns 'fit', 'foreign', or the name of an eviction policy that would drop data
local key = KEYS[1]
local needed = {
  { 'BITFIELD', key }, { 'DEL', key }, { 'EVAL', '', '0' }, { 'EXISTS', key }, { 'GET', key }, { 'GETBIT', key, '0' },
  { 'HDEL', key, 'f' }, { 'HEXISTS', key, 'f' }, { 'HGET', key, 'f' }, { 'HGETALL', key }, { 'HINCRBY', key, 'f', '0' },
  { 'HSET', key, 'f', '' }, { 'SET', key, '' }, { 'SETBIT', key, '0', '0' }, { 'UNLINK', key },
  { 'XADD', key, '*', 'f', '' }, { 'XLEN', key }, { 'XRANGE', key, '-', '+' }, { 'XTRIM', key, 'MINID', '0' },
  { 'EXPIRE', key, '0' }, { 'RENAME', key, key }, { 'TTL', key },
}
for _, command in ipairs(needed) do
  local isKnown, isAllowed = pcall(redis.acl_check_cmd, unpack(command))
  if not (isKnown and isAllowed) then
    return redis.error_reply('NOPERM this account may not run ' .. command[1])
  end
end

for _, meta in ipairs(KEYS) do
  local owner = redis.call('HGET', meta, 'owner')
  if owner and owner ~= ARGV[1] and owner ~= ARGV[2] then
    return 'foreign'
  end
end
local policy = eviction()
if policy == 'noeviction' then
  return 'fit'
end
-- Once this server is reported as down, it must take no check-in.
for _, meta in ipairs(KEYS) do
  distrust(meta)
end
return policy
