CREATE TABLE `item_count` (
    `program_key` INTEGER NOT NULL,
    `code` VARBINARY(400) NOT NULL,
    `given` BIGINT NOT NULL,

    PRIMARY KEY (`program_key`, `code`)
) DEFAULT CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci;

INSERT INTO `item_count` (`program_key`, `code`, `given`)
SELECT `program_key`, CAST(JSON_UNQUOTE(JSON_EXTRACT(`details`, '$.item')) AS BINARY) AS `item`, COUNT(*)
FROM `ledger` WHERE JSON_CONTAINS_PATH(`details`, 'one', '$.item') GROUP BY `program_key`, `item`;
