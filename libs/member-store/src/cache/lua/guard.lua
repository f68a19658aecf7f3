-- Goes before a script of the shard cache, which then runs only while the caller's term and cache state hold.
-- It gets its one key as `key`, the term as `term`, and its own arguments as `args`.
if not isCurrent(KEYS[1], ARGV[1], ARGV[2], ARGV[3]) then
  return nil
end
local key, term, args = KEYS[2], tonumber(ARGV[2]), {}
for i = 4, #ARGV do
  args[i - 3] = ARGV[i]
end
