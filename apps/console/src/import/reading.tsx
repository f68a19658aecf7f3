import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Template } from '../errors/words';
import { useLanguage } from '../language';

export const LAYOUT_NAMES: Record<'days' | 'months' | 'streaks' | 'balances', Template> = {
  days: ['Check-ins, one a row', '签到记录，每行一次'],
  months: ['Monthly bitmaps', '按月的签到位图'],
  streaks: ['Streaks, one row a user', '连签汇总，每人一行'],
  balances: ['Opening balances', '期初余额'],
};

const COLUMN_NAMES: Partial<Record<string, Template>> = {
  user: ['user', '用户'],
  date: ['date', '日期'],
  state: ['state', '状态'],
  status: ['status', '状态'],
  through: ['excused through', '豁免截止'],
  zone: ['time zone', '时区'],
  month: ['month', '月份'],
  bitmap: ['bitmap', '位图'],
  count: ['days in the month', '当月天数'],
  streak: ['streak', '连签天数'],
  total: ['days in all', '累计天数'],
  longest: ['longest streak', '最长连签'],
  points: ['points', '积分'],
  freezes: ['freezes', '保护卡'],
  cards: ['make-up cards', '补签卡'],
  expiries: ['expiries', '过期时间'],
  blocked: ['blocked', '封禁'],
  reminder: ['reminder', '提醒时间'],
  deleted: ['deleted', '已删除'],
  deletedAt: ['deleted at', '删除时间'],
};

export function columnName(field: string): Template {
  return COLUMN_NAMES[field] ?? [field, field];
}

export interface ReadingProps {
  readonly layout?: string;
  readonly columns?: Readonly<Record<string, string>>;
  readonly ignoredColumns?: readonly string[];
}

/** What kind of file this was taken for, and which of its columns count. */
export function Reading({ layout, columns = {}, ignoredColumns = [] }: ReadingProps): ReactNode {
  const { t } = useLanguage();
  if (layout === undefined) return null;
  const read = Object.entries(columns).map(([field, name]) => `${name} → ${t(...columnName(field))}`);
  const facts = [
    [t('Read as', '识别为'), t(...LAYOUT_NAMES[layout as keyof typeof LAYOUT_NAMES])],
    [t('Columns read', '读取的列'), read.join(t(', ', '，'))],
    [t('Columns ignored', '未读取的列'), ignoredColumns.join(t(', ', '，')) || t('None', '无')],
  ];
  return (
    <Table variant="vertical" withTableBorder className="users-text">
      <Table.Tbody>
        {facts.map(([name, value]) => (
          <Table.Tr key={name}>
            <Table.Th w={{ base: 96, sm: 150 }}>{name}</Table.Th>
            <Table.Td>{value}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
