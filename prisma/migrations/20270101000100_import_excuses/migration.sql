ALTER TABLE `import_row` ADD COLUMN `excused_through` INTEGER NOT NULL DEFAULT 0;
