-- CreateTable
CREATE TABLE `cohort` (
    `program_key` INTEGER NOT NULL,
    `day` INTEGER NOT NULL,
    `size` INTEGER NOT NULL,
    `after_1` INTEGER NOT NULL,
    `after_7` INTEGER NOT NULL,
    `after_30` INTEGER NOT NULL,

    PRIMARY KEY (`program_key`, `day`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

-- AlterTable
ALTER TABLE `member` ADD COLUMN `changed_at` INTEGER NOT NULL DEFAULT 0;
