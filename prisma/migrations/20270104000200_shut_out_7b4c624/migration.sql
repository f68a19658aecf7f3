-- 7b4c624 does not check the tables' version, and would misread what later releases store. Without these names it
-- cannot start, begin a term, store a change, change a program, take a job, read events or learn a key.
-- The launcher applies this before the other migrations that follow 7b4c624, so those must not use these columns.
ALTER TABLE `redis_partition` RENAME COLUMN `cursor` TO `stored_through`;

ALTER TABLE `program` RENAME COLUMN `revision` TO `version`;

ALTER TABLE `job` RENAME COLUMN `progress` TO `share_done`;

ALTER TABLE `event_batch` RENAME COLUMN `changes` TO `packed_changes`;

ALTER TABLE `server_key` RENAME COLUMN `digest` TO `key_digest`;
