#!lua flags=no-writes
-- Reads the receipts of the members who have a burial among them.
-- KEYS: the newer receipts, the older receipts
-- Returns a member's hash and their lines, for each
local reply = {}
for _, key in ipairs(KEYS) do
  local fields = redis.call('HGETALL', key)
  for i = 1, #fields, 2 do
    if string.find(fields[i + 1], '"burial":', 1, true) then
      reply[#reply + 1] = fields[i]
      reply[#reply + 1] = fields[i + 1]
    end
  end
end
return reply
