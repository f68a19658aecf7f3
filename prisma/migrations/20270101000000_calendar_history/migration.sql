ALTER TABLE `program` ADD COLUMN `history` JSON NULL;
