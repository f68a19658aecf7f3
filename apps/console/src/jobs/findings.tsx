import { Anchor, Button, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { linkTo } from '../route';

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;
const DAYS_SHOWN = 3;

const FAULT_NAMES: Record<string, [string, string]> = {
  record_missing: ['missing from Redis', 'Redis 中缺少该成员'],
  record_unreadable: ['unreadable in Redis', 'Redis 中的记录无法读取'],
  record_older: ['Redis is behind MySQL', 'Redis 的记录比 MySQL 旧'],
  record_newer: ['MySQL is behind Redis', 'MySQL 的记录比 Redis 旧'],
  record_differs: ['Redis and MySQL disagree', 'Redis 与 MySQL 的记录不同'],
  row_missing: ['missing from MySQL', 'MySQL 中缺少该成员'],
  row_damaged: ['damaged in MySQL', 'MySQL 中的记录已损坏'],
  month_row_damaged: ['a month is damaged in MySQL', 'MySQL 中某个月的记录已损坏'],
  days_differ: ['the check-in days differ', '签到日期不一致'],
  total_differs: ['the total of days is off', '累计天数不符'],
  ledger_differs: ['the ledger does not add up to the balance', '积分流水与余额不符'],
  slot_invalid: ['has no proper place in the statistics', '在统计中的位置无效'],
  day_bits_differ: ['counted wrongly in the daily statistics', '每日统计有误'],
  stray_day_bits: ['The daily statistics count check-ins that no member made', '每日统计中有不属于任何成员的签到'],
  counts_differ: ['Leaderboard or retention counts are off', '排行榜或留存的计数有误'],
  report_differs: ['The points report does not close on the balances', '积分报表与成员余额对不上'],
};

export interface Finding {
  readonly userId: string | null;
  readonly faults: readonly string[];
  readonly days: readonly string[];
  readonly dayCount: number;
}

interface Props {
  readonly program: string;
  readonly findings: readonly Finding[];
  /** A job names only the first of them. */
  readonly mismatches: number;
}

export function Findings({ program, findings, mismatches }: Props): ReactNode {
  const { t, date, number } = useLanguage();
  const [count, setCount] = useState(FIRST_SHOWN);
  const more = number(mismatches - Math.min(count, findings.length));
  const describe = ({ faults, days, dayCount }: Finding): string => {
    const named = days.slice(-DAYS_SHOWN).map((day) => date(day));
    if (dayCount > named.length) named.push(t(`${dayCount} days in all`, `共 ${dayCount} 天`));
    const words = faults.map((fault) => t(...(FAULT_NAMES[fault] ?? [fault, fault]))).join(t(', ', '，'));
    return [words, named.join(t('; ', '、'))].filter(Boolean).join(' · ');
  };
  return (
    <Stack gap={2} align="start">
      {findings.slice(0, count).map((finding, index) => (
        <Text key={index} size="xs" className="users-text">
          {finding.userId !== null && (
            <Anchor inherit className="users-text" href={linkTo({ program, page: 'members', subject: finding.userId })}>
              {finding.userId}
            </Anchor>
          )}{' '}
          {describe(finding)}
        </Text>
      ))}
      {findings.length > count ? (
        <Button variant="subtle" size="compact-xs" onClick={() => setCount(count + MORE_SHOWN)}>
          {t(`And ${more} more`, `还有 ${more} 处`)}
        </Button>
      ) : (
        mismatches > findings.length && (
          <Text size="xs" c="dimmed">
            {t(`And ${more} more, which are not named.`, `另有 ${more} 处未列出。`)}
          </Text>
        )
      )}
    </Stack>
  );
}
