CREATE TABLE `settings_revision` (
    `program_key` INTEGER NOT NULL,
    `revision` INTEGER NOT NULL,
    `at` BIGINT NOT NULL,
    `by` VARCHAR(60) NULL,
    `settings` JSON NOT NULL,

    PRIMARY KEY (`program_key`, `revision`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

INSERT INTO `settings_revision` (`program_key`, `revision`, `at`, `settings`)
SELECT `key`, 1, UNIX_TIMESTAMP() * 1000, `settings` FROM `program` WHERE `id` IS NOT NULL;
