-- CreateTable
CREATE TABLE `installation` (
    `id` TINYINT UNSIGNED NOT NULL,
    `name` VARCHAR(36) NOT NULL,
    `secret` BINARY(32) NOT NULL,

    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `program` (
    `key` INTEGER NOT NULL AUTO_INCREMENT,
    `id` VARCHAR(40) NULL,
    `revision` INTEGER NOT NULL DEFAULT 1,
    `settings` JSON NOT NULL,
    `secret` BINARY(32) NOT NULL,
    `clock` BIGINT NULL,
    `archived_through` MEDIUMINT NOT NULL,
    `removed_at` BIGINT NULL,

    UNIQUE INDEX `program_id_key`(`id`),
    PRIMARY KEY (`key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `redis_partition` (
    `id` TINYINT UNSIGNED NOT NULL,
    `term` BIGINT NOT NULL,
    `cursor` BIGINT NOT NULL,

    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `member` (
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `version` INTEGER NOT NULL,
    `record` VARBINARY(4096) NOT NULL,
    `points` BIGINT NOT NULL,
    `total_days` INTEGER NOT NULL,
    `streak` INTEGER NOT NULL,
    `expires_at` INTEGER NOT NULL,
    `due_at` INTEGER NOT NULL,

    PRIMARY KEY (`program_key`, `user_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `user_sign` (
    `program_key` INTEGER NOT NULL,
    `month` MEDIUMINT NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `sign_record` INTEGER NOT NULL,
    `made_up` INTEGER NOT NULL DEFAULT 0,
    `frozen` INTEGER NOT NULL DEFAULT 0,
    `sign_days` TINYINT NOT NULL,
    `paid_days` TINYINT NOT NULL DEFAULT 0,
    `rewards` VARBINARY(248) NOT NULL,

    PRIMARY KEY (`program_key`, `month`, `user_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `user_sign_history` (
    `program_key` INTEGER NOT NULL,
    `month` MEDIUMINT NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `sign_record` INTEGER NOT NULL,
    `made_up` INTEGER NOT NULL DEFAULT 0,
    `frozen` INTEGER NOT NULL DEFAULT 0,
    `sign_days` TINYINT NOT NULL,
    `paid_days` TINYINT NOT NULL DEFAULT 0,
    `rewards` VARBINARY(248) NOT NULL,

    PRIMARY KEY (`program_key`, `month`, `user_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `ledger` (
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `entry_key` VARCHAR(64) NOT NULL,
    `day` INTEGER NOT NULL,
    `sequence` BIGINT NOT NULL,
    `kind` VARCHAR(20) NOT NULL,
    `points` BIGINT NOT NULL,
    `at` BIGINT NULL,
    `details` JSON NOT NULL,

    INDEX `ledger_program_key_user_id_day_sequence_idx`(`program_key`, `user_id`, `day`, `sequence`),
    PRIMARY KEY (`program_key`, `user_id`, `entry_key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `job` (
    `id` VARCHAR(36) NOT NULL,
    `program_key` INTEGER NOT NULL,
    `kind` VARCHAR(20) NOT NULL,
    `options` JSON NOT NULL,
    `state` VARCHAR(10) NOT NULL,
    `progress` DOUBLE NOT NULL DEFAULT 0,
    `result` JSON NULL,
    `error` JSON NULL,
    `created_at` BIGINT NOT NULL,
    `lease_until` BIGINT NOT NULL,

    INDEX `job_program_key_created_at_idx`(`program_key`, `created_at`),
    INDEX `job_state_idx`(`state`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

