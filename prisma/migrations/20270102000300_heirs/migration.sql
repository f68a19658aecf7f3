CREATE TABLE `heir` (
    `program_key` INTEGER NOT NULL,
    `user_hash` BINARY(16) NOT NULL,
    `at` BIGINT NOT NULL,
    `since` BIGINT NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,

    INDEX `heir_program_key_user_id_idx`(`program_key`, `user_id`),
    PRIMARY KEY (`program_key`, `user_hash`, `at`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
