-- CreateTable
CREATE TABLE `import_file` (
    `id` INTEGER NOT NULL AUTO_INCREMENT,
    `program_key` INTEGER NOT NULL,
    `job_id` VARCHAR(36) NULL,
    `created_at` BIGINT NOT NULL,
    `survey` JSON NULL,
    `imported` BIGINT NOT NULL DEFAULT 0,
    `through` VARBINARY(128) NOT NULL,

    INDEX `import_file_program_key_idx`(`program_key`),
    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `import_chunk` (
    `program_key` INTEGER NOT NULL,
    `import_id` INTEGER NOT NULL,
    `number` INTEGER NOT NULL,
    `bytes` MEDIUMBLOB NOT NULL,

    PRIMARY KEY (`program_key`, `import_id`, `number`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `import_row` (
    `program_key` INTEGER NOT NULL,
    `import_id` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `month` MEDIUMINT NOT NULL,
    `checked` INTEGER NOT NULL,
    `made_up` INTEGER NOT NULL,
    `frozen` INTEGER NOT NULL,
    `excused` INTEGER NOT NULL,
    `opening` VARCHAR(200) NOT NULL,

    PRIMARY KEY (`program_key`, `import_id`, `user_id`, `month`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
