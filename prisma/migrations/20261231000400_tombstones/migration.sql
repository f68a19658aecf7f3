-- CreateTable
CREATE TABLE `tombstone` (
    `program_key` INTEGER NOT NULL,
    `user_hash` BINARY(16) NOT NULL,
    `day` INTEGER NOT NULL,
    `at` BIGINT NOT NULL,

    PRIMARY KEY (`program_key`, `user_hash`, `day`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
