#!lua flags=allow-oom
-- Drops from each outbox what MySQL holds, and reads what comes next.
-- KEYS: for each partition: meta, outbox stream
-- ARGV: about how many changes to read from each; then for each partition: MySQL's term, MySQL's cursor
-- Returns for each partition: { head, the position read up to, the changes, commits }, or {} if it does not fit MySQL
local limit = tonumber(ARGV[1])
local policy, evicted = eviction()

local function take(meta, stream, storedTerm, cursor)
  local term, head, trimmed, evictedBefore = readMeta(meta, 'evicted')
  local mayHaveEvicted = policy ~= 'noeviction' or (evicted ~= '0' and evicted ~= evictedBefore)
  if mayHaveEvicted or term == '0' or term ~= storedTerm or cursor < trimmed or cursor > head then
    return {}
  end
  local known = redis.call('HMGET', meta, 'stored', 'commits')
  if known[1] ~= term then
    redis.call('HSET', meta, 'stored', term)
  end
  if cursor > trimmed then
    redis.call('XTRIM', stream, 'MINID', digits(cursor + 1))
    redis.call('HSET', meta, 'trimmed', digits(cursor))
  end

  local position, changes = cursor, {}
  while position < head and position - cursor < limit do
    local entries = redis.call('XRANGE', stream, digits(position + 1), '+', 'COUNT', 32)
    if #entries == 0 then
      return {}
    end
    for _, entry in ipairs(entries) do
      position = tonumber(string.match(entry[1], '%d+'))
      changes[#changes + 1] = entry[2][2]
    end
  end
  return { head, position, table.concat(changes), tonumber(known[2]) or 0 }
end

local replies = {}
for i = 1, #KEYS / 2 do
  replies[i] = take(KEYS[2 * i - 1], KEYS[2 * i], ARGV[2 * i], tonumber(ARGV[2 * i + 1]))
end
return replies
