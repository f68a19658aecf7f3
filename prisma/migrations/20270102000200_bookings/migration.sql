-- Stored rows get empty bookings. There is no default, so that 7b4c624 cannot add a day without its booking.
ALTER TABLE `user_sign`
    ADD COLUMN `bookings` VARBINARY(512) NOT NULL,
    ADD COLUMN `odd_seconds` INTEGER NOT NULL DEFAULT 0;

ALTER TABLE `user_sign_history`
    ADD COLUMN `bookings` VARBINARY(512) NOT NULL,
    ADD COLUMN `odd_seconds` INTEGER NOT NULL DEFAULT 0;

CREATE TABLE `author` (
    `program_key` INTEGER NOT NULL,
    `number` INTEGER NOT NULL,
    `name` VARBINARY(255) NOT NULL,

    UNIQUE INDEX `author_program_key_name_key`(`program_key`, `name`),
    PRIMARY KEY (`program_key`, `number`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;
