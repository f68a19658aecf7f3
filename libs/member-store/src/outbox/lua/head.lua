#!lua flags=no-writes
-- Tells how far a partition's outbox has come.
-- KEYS: meta
-- Returns { term, head }
local term, head = readMeta(KEYS[1])
return { term, head }
