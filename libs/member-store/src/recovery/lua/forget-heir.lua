#!lua flags=allow-oom
-- Takes the account's id out of merged guests' receipts. It is the last field of its line.
-- KEYS: the newer receipts, the older receipts
-- ARGV: a hash for each guest
for _, key in ipairs(KEYS) do
  for _, guest in ipairs(ARGV) do
    local lines = redis.call('HGET', key, guest)
    if lines then
      redis.call('HSET', key, guest, (string.gsub(lines, ',"heir":[^\n]*', '}}')))
    end
  end
end
