ALTER TABLE `server_key` ADD COLUMN `max_grant` BIGINT NULL, ADD COLUMN `expires_at` BIGINT NULL;
