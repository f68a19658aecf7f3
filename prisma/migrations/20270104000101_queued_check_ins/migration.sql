CREATE TABLE `queued_check_in` (
    `id` BIGINT NOT NULL AUTO_INCREMENT,
    `segment` VARCHAR(36) NOT NULL,
    `entries` MEDIUMTEXT NOT NULL,

    INDEX `queued_check_in_segment_idx`(`segment`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
