ALTER TABLE `webhook`
    ADD COLUMN `batch_size` INTEGER NOT NULL DEFAULT 1,
    ADD COLUMN `max_in_flight` INTEGER NOT NULL DEFAULT 128,
    ADD COLUMN `paused_until` BIGINT NOT NULL DEFAULT 0,
    ADD COLUMN `failed_events` BIGINT NOT NULL DEFAULT 0;

ALTER TABLE `webhook_delivery` ADD COLUMN `leased_until` BIGINT NOT NULL DEFAULT 0;

CREATE TABLE `due_stretch` (
    `id` BIGINT NOT NULL AUTO_INCREMENT,
    `program_key` INTEGER NOT NULL,
    `task` JSON NOT NULL,

    INDEX `due_stretch_program_key_idx`(`program_key`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
