#!lua flags=allow-oom
-- Checks a partition against MySQL's row for it, which the caller has locked, and begins a new term if needed.
-- KEYS: meta, outbox stream
-- ARGV: MySQL's term, MySQL's cursor, the highest head that the caller has seen in that term, the new term,
--       the owner's name and former name with a space between, '1' to begin a new term in any case
-- Returns 'same'       nothing has happened
--         'continued'  new term: Redis has all that MySQL has, but may have lost later writes
--         'reset'      new term: Redis did not fit MySQL, and its records are no longer used
--         'foreign'    the keys belong to another installation, and are left alone
--         or the name of an eviction policy that would drop data. Until that is mended, no script trusts the partition.
local meta, stream = KEYS[1], KEYS[2]
local storedTerm, cursor, seenHead, newTerm = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local owner, formerOwner = string.match(ARGV[5], '(%S+) (%S+)')

local trustedTerm, head, trimmed, foundOwner = readMeta(meta, 'owner')
if foundOwner ~= '' and foundOwner ~= owner then
  if foundOwner ~= formerOwner then
    return 'foreign'
  end
  redis.call('HSET', meta, 'owner', owner)
end

local policy, evicted = eviction()
if policy ~= 'noeviction' then
  if foundOwner ~= '' then
    redis.call('HDEL', meta, 'server')
  end
  return policy
end

-- `previous` covers a caller that died after this script and before its MySQL commit.
local terms = redis.call('HMGET', meta, 'term', 'previous', 'evicted')
local hasBacklog = head > cursor
local fits = storedTerm ~= '0' and (terms[1] == storedTerm or terms[2] == storedTerm)
  and trimmed <= cursor and cursor <= head
  and (evicted == '0' or evicted == terms[3])
  and (not hasBacklog or redis.call('XLEN', stream) > 0)
if fits and trustedTerm == storedTerm and head >= seenHead and ARGV[6] ~= '1' then
  return 'same'
end

if not fits then
  redis.call('UNLINK', meta, stream)
  redis.call('HSET', meta, 'head', ARGV[2], 'trimmed', ARGV[2], 'owner', owner)
end
redis.call('HSET', meta, 'term', newTerm, 'previous', storedTerm, 'server', server, 'evicted', evicted)
return fits and 'continued' or 'reset'
