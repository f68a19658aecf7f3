-- Helpers for every script that uses a partition. Its `meta` hash holds:
--   term     changes whenever Redis may have lost writes; MySQL has the one that counts
--   server   the record format and the replication id under which the term began
--   evicted  how many keys that server had evicted by then
--   head     how many changes the outbox has ever taken
--   trimmed  how many of those MySQL holds and the outbox has dropped
--   stored   the latest term that MySQL was seen to have
--   commits  how many transactions of the slow path MySQL is known to have committed

-- Redis takes a new replication id when it restarts and when it is promoted, which is when it can go back in time.
local function serverId()
  local info = redis.call('INFO', 'replication')
  return string.find(info, 'role:master', 1, true) and string.match(info, 'master_replid:(%x+)')
end

-- Releases that differ in this number trust none of each other's terms, so only one of them can use the partition.
local RECORD_FORMAT = '2:'

local server = serverId()
server = server and RECORD_FORMAT .. server

-- Returns the term ('0' if it began on another server), the head, the trimmed count and one more field.
local function readMeta(meta, field)
  local values = redis.call('HMGET', meta, 'term', 'server', 'head', 'trimmed', field or '')
  local term = server and values[2] == server and values[1] or '0'
  return term, tonumber(values[3]) or 0, tonumber(values[4]) or 0, values[5] or ''
end

-- Makes every script see the term '0', until a new one begins.
local function distrust(meta)
  redis.call('HDEL', meta, 'server')
end

-- Lua would write a large number with an exponent.
local function digits(number)
  return string.format('%d', number)
end

-- Adds `count` changes to the outbox as one entry, and returns the new head.
local function append(meta, stream, count, changes)
  local head = redis.call('HINCRBY', meta, 'head', count)
  redis.call('XADD', stream, digits(head) .. '-0', 'c', changes)
  return head
end

-- Returns the eviction policy, and how many keys this server has evicted. Too slow to ask on every check-in.
local function eviction()
  local info = redis.call('INFO', 'memory', 'stats')
  return string.match(info, 'maxmemory_policy:([%w-]+)'), string.match(info, 'evicted_keys:(%d+)')
end
