-- Counts the members of every week so far, since a program shows its last week for good and its end can be moved.
-- All weeks begin on Monday up to here. A week is counted from the row of the month in which it begins, or from the
-- next month's if the member has no day in that one.
DELETE FROM `board_count` WHERE `board` = 3;

INSERT INTO `board_count` (`program_key`, `board`, `period`, `expires_at`, `value`, `members`)
SELECT `program_key`, 3, `first_day` - `days_before` + `skipped` AS `monday`, 0,
  BIT_COUNT((((`own` | (`following` << `month_length`)) << `days_before`) >> `skipped`) & 127) AS `days`, COUNT(*)
FROM (
  SELECT m.`program_key`, m.`sign_record` AS `own`,
    IFNULL(s0.`sign_record`, 0) | IFNULL(h0.`sign_record`, 0) AS `previous`,
    IFNULL(s1.`sign_record`, 0) | IFNULL(h1.`sign_record`, 0) AS `following`,
    m.`first_day`, (m.`first_day` + 3) % 7 AS `days_before`, m.`month_length`
  FROM (
    SELECT `program_key`, `month`, `user_id`, `sign_record`,
      DATEDIFF(`month` * 100 + 1, 19700101) AS `first_day`, DAY(LAST_DAY(`month` * 100 + 1)) AS `month_length`
    FROM `user_sign` WHERE `sign_record` <> 0
    UNION ALL
    SELECT `program_key`, `month`, `user_id`, `sign_record`,
      DATEDIFF(`month` * 100 + 1, 19700101), DAY(LAST_DAY(`month` * 100 + 1))
    FROM `user_sign_history` WHERE `sign_record` <> 0
  ) AS m
  LEFT JOIN `user_sign` AS s0
    ON s0.`program_key` = m.`program_key` AND s0.`month` = PERIOD_ADD(m.`month`, -1) AND s0.`user_id` = m.`user_id`
  LEFT JOIN `user_sign_history` AS h0
    ON h0.`program_key` = m.`program_key` AND h0.`month` = PERIOD_ADD(m.`month`, -1) AND h0.`user_id` = m.`user_id`
  LEFT JOIN `user_sign` AS s1
    ON s1.`program_key` = m.`program_key` AND s1.`month` = PERIOD_ADD(m.`month`, 1) AND s1.`user_id` = m.`user_id`
  LEFT JOIN `user_sign_history` AS h1
    ON h1.`program_key` = m.`program_key` AND h1.`month` = PERIOD_ADD(m.`month`, 1) AND h1.`user_id` = m.`user_id`
) AS `months`
STRAIGHT_JOIN (
  SELECT 0 AS `skipped` UNION ALL SELECT 7 UNION ALL SELECT 14 UNION ALL SELECT 21 UNION ALL SELECT 28 UNION ALL SELECT 35
) AS `weeks`
WHERE `skipped` < `days_before` + `month_length` AND (`skipped` >= `days_before` OR `previous` = 0)
  AND `program_key` IN (SELECT `key` FROM `program` WHERE `id` IS NOT NULL)
GROUP BY `program_key`, `monday`, `days`
HAVING `days` > 0;
