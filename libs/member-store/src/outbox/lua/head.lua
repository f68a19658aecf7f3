#!lua flags=no-writes
-- Tells how far partitions' outboxes have come.
-- KEYS: each partition's meta
-- Returns { term, head } for each
local heads = {}
for i, meta in ipairs(KEYS) do
  local term, head = readMeta(meta)
  heads[i] = { term, head }
end
return heads
