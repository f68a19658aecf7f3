-- A restore makes this table too, in a database of any version.
CREATE TABLE IF NOT EXISTS `copy_mark` (
    `id` TINYINT UNSIGNED NOT NULL,
    `name` VARCHAR(36) NOT NULL,
    `is_live` BOOLEAN NOT NULL,

    PRIMARY KEY (`id`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
