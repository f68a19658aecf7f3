-- CreateTable
CREATE TABLE `verification` (
    `program_key` INTEGER NOT NULL,
    `through_day` INTEGER NOT NULL,
    `mismatches` INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY (`program_key`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
