-- CreateTable
CREATE TABLE `board_count` (
    `program_key` INTEGER NOT NULL,
    `board` TINYINT NOT NULL,
    `period` INTEGER NOT NULL,
    `expires_at` INTEGER NOT NULL,
    `value` INTEGER NOT NULL,
    `members` INTEGER NOT NULL,

    PRIMARY KEY (`program_key`, `board`, `period`, `expires_at`, `value`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
