import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Template } from '../errors/words';
import { useLanguage, type Language } from '../language';
import { columnName } from './reading';

const STATES: Record<'checked' | 'made_up' | 'frozen' | 'excused', Template> = {
  checked: ['checked in', '签到'],
  made_up: ['made up', '补签'],
  frozen: ['frozen', '使用保护卡'],
  excused: ['excused', '豁免'],
};

const FIGURES = ['streak', 'points', 'total', 'longest', 'freezes', 'cards', 'zone'] as const;

export type SampleRow = { line: number; userId?: string } & Partial<
  Record<(typeof FIGURES)[number], number | string | null>
> &
  (
    | { kind: 'day'; day: string; state: keyof typeof STATES }
    | { kind: 'excuse'; from: string; to: string }
    | { kind: 'month'; days: string[] }
    | { kind: 'streak'; lastDay: string | null }
    | { kind: 'balance'; blocked?: true }
    | { kind: 'skipped'; reason: 'deleted' | 'not_checked_in' }
  );

function factsIn(row: SampleRow, { t, date }: Language): (string | null | undefined)[] {
  switch (row.kind) {
    case 'day':
      return [date(row.day), t(...STATES[row.state])];
    case 'excuse':
      return [`${date(row.from)} – ${date(row.to)}`, t(...STATES.excused)];
    case 'month': {
      const [first] = row.days;
      if (!first) return [t('No check-ins', '没有签到')];
      const days = row.days.map((day) => Number(day.slice(8)));
      return [date(first, { year: 'numeric', month: 'long' }), t(days.join(', '), `${days.join('、')} 日`)];
    }
    case 'streak':
      return [row.lastDay && t(`last on ${date(row.lastDay)}`, `最后签到 ${date(row.lastDay)}`)];
    case 'balance':
      return [row.blocked && t('blocked', '已封禁')];
    case 'skipped':
      return [
        row.reason === 'deleted'
          ? t('Skipped: marked as deleted', '跳过：标记为已删除')
          : t('Skipped: no check-in', '跳过：未签到'),
      ];
  }
}

/** The first rows, as the service understood them. */
export function Sample({ rows }: { rows: readonly SampleRow[] }): ReactNode {
  const language = useLanguage();
  const { t, number } = language;
  const figuresIn = (row: SampleRow): string[] =>
    FIGURES.flatMap((name) => {
      const value = row[name] ?? null;
      return value === null ? [] : `${t(...columnName(name))} ${typeof value === 'number' ? number(value) : value}`;
    });
  return (
    <Table withTableBorder className="users-text" aria-label={t('The first rows', '前几行')}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w={52}>{t('Line', '行')}</Table.Th>
          <Table.Th w="30%">{t('User', '用户')}</Table.Th>
          <Table.Th>{t('Understood as', '识别结果')}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={row.line}>
            <Table.Td>{row.line}</Table.Td>
            <Table.Td>{row.userId}</Table.Td>
            <Table.Td>{[...factsIn(row, language), ...figuresIn(row)].filter(Boolean).join(' · ')}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
