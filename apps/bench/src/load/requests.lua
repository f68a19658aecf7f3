-- Makes wrk send a different user on each request, and counts the answers with the expected status.
-- Arguments: method, path with {user} and perhaps {program}, key, status, first user, number of users, requests a second or 0, batch size or 0,
--            a body or '', which is sent with a new idempotency key each time
-- Users are numbered from 0, and visited in a scattered order. User n has the 8-digit id 10,000,000 + n.
local ffi = require('ffi')
ffi.cdef('typedef struct { long seconds; long micros; } timeval; int gettimeofday(timeval *now, void *zone);')

local STRIDE = 7368787
local PROGRAMS = 1000
local now = ffi.new('timeval')
local head, afterProgram, tail, status, first, users, rate, batchSize, body, run, nextAtMs
local threads = {}
sent, expected = 0, 0

function setup(thread)
  threads[#threads + 1] = thread
end

local function nextUser()
  sent = sent + 1
  return 10000000 + (first + sent) * STRIDE % users
end

local function withBody(text)
  return 'Content-Type: application/json\r\nContent-Length: ' .. #text .. '\r\n\r\n' .. text
end

function init(args)
  local before, after = string.match(args[2], '^(.-){user}(.*)$')
  head = args[1] .. ' ' .. (before or args[2])
  if string.find(head, '{program}', 1, true) then
    head, afterProgram = string.match(head, '^(.-){program}(.*)$')
  end
  tail = (after or '') .. ' HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ' .. args[3] .. '\r\n'
  status, first, users, rate, batchSize = tonumber(args[4]), tonumber(args[5]), tonumber(args[6]), tonumber(args[7]), tonumber(args[8])
  body, run = args[9], os.time() .. '-' .. first
  if rate == 0 then
    delay = nil
  end
end

function request()
  if body ~= '' then
    return head .. nextUser() .. tail .. 'Idempotency-Key: ' .. run .. '-' .. sent .. '\r\n' .. withBody(body)
  elseif afterProgram then
    return head .. sent % PROGRAMS .. afterProgram .. nextUser() .. tail .. '\r\n'
  elseif batchSize == 0 then
    return head .. nextUser() .. tail .. '\r\n'
  end
  local items = {}
  for i = 1, batchSize do
    items[i] = '{"userId":"' .. nextUser() .. '"}'
  end
  return head .. tail .. withBody('{"items":[' .. table.concat(items, ',') .. ']}')
end

-- Hands out evenly spaced starting times. After a stall it catches up, as independent users would.
function delay()
  ffi.C.gettimeofday(now, nil)
  local nowMs = tonumber(now.seconds) * 1000 + tonumber(now.micros) / 1000
  nextAtMs = (nextAtMs or nowMs) + 1000 / rate
  return math.max(0, math.floor(nextAtMs - nowMs))
end

function response(answered, _, answer)
  if answered ~= status then
    return
  elseif batchSize == 0 then
    expected = expected + 1
  else
    local at = string.find(answer, '"checked_in"', 1, true)
    while at do
      expected = expected + 1
      at = string.find(answer, '"checked_in"', at + 1, true)
    end
  end
end

function done(summary, latency)
  local thread = threads[1]
  print(string.format('{"sent":%d,"expected":%d,"seconds":%f,"p99Ms":%f}',
    thread:get('sent'), thread:get('expected'), summary.duration / 1e6, latency:percentile(99) / 1000))
end
