-- CreateTable
CREATE TABLE `server_key` (
    `id` VARCHAR(36) NOT NULL,
    `name` VARCHAR(40) NOT NULL,
    `digest` VARCHAR(44) NOT NULL,
    `access` VARCHAR(10) NOT NULL,
    `programs` JSON NULL,
    `created_at` BIGINT NOT NULL,

    UNIQUE INDEX `server_key_name_key`(`name`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
