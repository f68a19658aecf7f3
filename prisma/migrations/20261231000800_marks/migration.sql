-- CreateTable
CREATE TABLE `read_list` (
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `list` VARCHAR(64) NOT NULL,
    `version` BIGINT NOT NULL,
    `count` INTEGER NOT NULL,

    PRIMARY KEY (`program_key`, `user_id`, `list`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `read_block` (
    `program_key` INTEGER NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,
    `list` VARCHAR(64) NOT NULL,
    `block` BIGINT NOT NULL,
    `bits` VARBINARY(512) NOT NULL,

    PRIMARY KEY (`program_key`, `user_id`, `list`, `block`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `reach` (
    `program_key` INTEGER NOT NULL,
    `action` VARCHAR(64) NOT NULL,
    `day` INTEGER NOT NULL,
    `sketch` BLOB NOT NULL,

    PRIMARY KEY (`program_key`, `action`, `day`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `campaign` (
    `program_key` INTEGER NOT NULL,
    `name` VARCHAR(64) NOT NULL,
    `expected` INTEGER NOT NULL,

    PRIMARY KEY (`program_key`, `name`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- CreateTable
CREATE TABLE `participant` (
    `program_key` INTEGER NOT NULL,
    `campaign` VARCHAR(64) NOT NULL,
    `user_id` VARBINARY(128) NOT NULL,

    PRIMARY KEY (`program_key`, `campaign`, `user_id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
