-- CreateTable
CREATE TABLE `event_feed` (
    `program_key` INTEGER NOT NULL,
    `head` BIGINT NOT NULL,

    PRIMARY KEY (`program_key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `event_batch` (
    `program_key` INTEGER NOT NULL,
    `first_number` BIGINT NOT NULL,
    `last_number` BIGINT NOT NULL,
    `latest_at` BIGINT NOT NULL,
    `stored_at` BIGINT NOT NULL,
    `changes` MEDIUMBLOB NOT NULL,

    PRIMARY KEY (`program_key`, `last_number`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `event_erasure` (
    `program_key` INTEGER NOT NULL,
    `user_hash` CHAR(32) NOT NULL,
    `through_number` BIGINT NOT NULL,
    `is_scrubbed` BOOLEAN NOT NULL DEFAULT false,

    INDEX `event_erasure_is_scrubbed_idx`(`is_scrubbed`),
    PRIMARY KEY (`program_key`, `user_hash`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `due_day` (
    `program_key` INTEGER NOT NULL,
    `zone` VARCHAR(64) NOT NULL,
    `day` INTEGER NOT NULL,
    `stage` TINYINT NOT NULL DEFAULT 0,
    `reminded_revision` INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY (`program_key`, `zone`, `day`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `due_member` (
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `version` INTEGER NOT NULL,
    `wake_at` BIGINT NOT NULL,

    PRIMARY KEY (`program_key`, `user_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `webhook` (
    `id` VARCHAR(36) NOT NULL,
    `program_key` INTEGER NOT NULL,
    `url` VARCHAR(2000) NOT NULL,
    `types` JSON NOT NULL,
    `secret` BINARY(32) NOT NULL,
    `taken_through` BIGINT NOT NULL,
    `taken_at` BIGINT NOT NULL DEFAULT 0,
    `failures_in_row` INTEGER NOT NULL DEFAULT 0,
    `created_at` BIGINT NOT NULL,

    INDEX `webhook_program_key_idx`(`program_key`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `webhook_delivery` (
    `program_key` INTEGER NOT NULL,
    `webhook_id` VARCHAR(36) NOT NULL,
    `event_number` BIGINT NOT NULL,
    `state` VARCHAR(10) NOT NULL,
    `turn_at` BIGINT NOT NULL,
    `attempts` INTEGER NOT NULL DEFAULT 0,
    `first_attempt_at` BIGINT NULL,
    `last_attempt_at` BIGINT NULL,
    `status` SMALLINT NULL,
    `error` VARCHAR(200) NULL,

    INDEX `webhook_delivery_program_key_webhook_id_state_turn_at_idx`(`program_key`, `webhook_id`, `state`, `turn_at`),
    PRIMARY KEY (`program_key`, `webhook_id`, `event_number`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
