CREATE TABLE `point_total` (
    `program_key` INTEGER NOT NULL,
    `day` INTEGER NOT NULL,
    `flow` VARCHAR(10) NOT NULL,
    `points` DECIMAL(36, 0) NOT NULL,

    PRIMARY KEY (`program_key`, `day`, `flow`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

CREATE TABLE `report_fill` (
    `program_key` INTEGER NOT NULL,
    `through_user` VARBINARY(128) NOT NULL,

    PRIMARY KEY (`program_key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- The programs that have members already get their reports from a job each.
INSERT INTO `report_fill` (`program_key`, `through_user`)
SELECT `key`, '' FROM `program`
WHERE `id` IS NOT NULL AND (SELECT 1 FROM `member` WHERE `program_key` = `key` LIMIT 1) IS NOT NULL;

INSERT INTO `job` (`id`, `program_key`, `kind`, `options`, `state`, `created_at`, `lease_until`)
SELECT UUID(), `program_key`, 'fill_report', '{"kind":"fill_report"}', 'running', UNIX_TIMESTAMP() * 1000, 0
FROM `report_fill` WHERE `program_key` NOT IN (SELECT `program_key` FROM `job` WHERE `kind` = 'fill_report');
