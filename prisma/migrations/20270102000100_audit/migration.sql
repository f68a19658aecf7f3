CREATE TABLE `audit_record` (
    `id` BIGINT NOT NULL AUTO_INCREMENT,
    `at` BIGINT NOT NULL,
    `by` VARCHAR(60) NOT NULL,
    `action` VARCHAR(30) NOT NULL,
    `program` VARCHAR(40) NULL,
    `details` JSON NOT NULL,

    INDEX `audit_record_program_id_idx`(`program`, `id`),
    INDEX `audit_record_at_idx`(`at`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

CREATE TABLE `audit_subject` (
    `record_id` BIGINT NOT NULL,
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `from_user_id` VARBINARY(128) NULL,
    `details` JSON NOT NULL,

    INDEX `audit_subject_program_key_user_id_idx`(`program_key`, `user_id`),
    INDEX `audit_subject_program_key_from_user_id_idx`(`program_key`, `from_user_id`),
    PRIMARY KEY (`record_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
