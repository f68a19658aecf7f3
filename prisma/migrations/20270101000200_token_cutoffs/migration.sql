CREATE TABLE `token_cutoff` (
    `program_key` INTEGER NOT NULL,
    `user_hash` BIGINT NOT NULL,
    `number` BIGINT NOT NULL,

    INDEX `token_cutoff_program_key_number_idx`(`program_key`, `number`),
    PRIMARY KEY (`program_key`, `user_hash`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

CREATE TABLE `token_cutoff_head` (
    `program_key` INTEGER NOT NULL,
    `number` BIGINT NOT NULL,

    PRIMARY KEY (`program_key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
