#!lua flags=allow-oom
-- Checks a partition against MySQL's row for it, which the caller has locked, and begins a new term if needed.
-- KEYS: meta, outbox stream, the receipts' keys
-- ARGV: MySQL's term, cursor and commits; the highest head that the caller has seen in that term, the new term,
--       the owner's name and former name with a space between, '1' to begin a new term in any case,
--       '1' if the caller has seen MySQL further on
-- Returns { verdict, the cursor and the commits for MySQL to go on from }. The verdict is
--         'same'       nothing has happened
--         'continued'  new term: Redis has all that MySQL has, but may have lost later writes
--         'ahead'      new term: MySQL has lost what it once had, and Redis's records count
--         'reset'      new term: Redis did not fit MySQL, and its records are no longer used
--         'foreign'    the keys belong to another installation, and are left alone
--         or the name of an eviction policy that would drop data. Until that is mended, no script trusts the partition.
local meta, stream = KEYS[1], KEYS[2]
local storedTerm, cursor, commits = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local seenHead, newTerm = tonumber(ARGV[4]), ARGV[5]
local owner, formerOwner = string.match(ARGV[6], '(%S+) (%S+)')

local trustedTerm, head, trimmed, foundOwner = readMeta(meta, 'owner')
if foundOwner ~= '' and foundOwner ~= owner then
  if foundOwner ~= formerOwner then
    return { 'foreign', cursor, commits }
  end
  redis.call('HSET', meta, 'owner', owner)
end

local policy, evicted = eviction()
if policy ~= 'noeviction' then
  distrust(meta)
  return { policy, cursor, commits }
end

local term, previous, lastStored, evictedBefore, knownCommits =
  unpack(redis.call('HMGET', meta, 'term', 'previous', 'stored', 'evicted', 'commits'))
knownCommits = tonumber(knownCommits) or 0
-- `previous` covers a caller that died after this script and before its MySQL commit.
local hasTerm = term == storedTerm or previous == storedTerm or lastStored == storedTerm
local hasLaterTerm = (tonumber(lastStored) or 0) > tonumber(storedTerm)
local resumeAt = math.max(cursor, trimmed)
local fits = storedTerm ~= '0' and (hasTerm or hasLaterTerm) and cursor <= head
  and (evicted == '0' or evicted == evictedBefore)
  and (head == resumeAt or redis.call('XLEN', stream) > 0)
local isAhead = fits and (hasLaterTerm or trimmed > cursor or knownCommits > commits or ARGV[8] == '1')
if fits and not isAhead and trustedTerm == storedTerm and head >= seenHead and ARGV[7] ~= '1' then
  return { 'same', cursor, commits }
end

if not fits then
  redis.call('UNLINK', unpack(KEYS))
  redis.call('HSET', meta, 'head', ARGV[2], 'trimmed', ARGV[2], 'owner', owner)
end
redis.call('HSET', meta, 'term', newTerm, 'previous', storedTerm, 'server', server, 'evicted', evicted)
if isAhead then
  return { 'ahead', resumeAt, math.max(commits, knownCommits) }
end
return { fits and 'continued' or 'reset', cursor, commits }
