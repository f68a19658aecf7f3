import type { Answer } from '@daymark/client';
import { BarChart } from '@mantine/charts';
import { Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { KIND_NAMES } from '../member/entry-row';
import { Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';

type Days = Answer<'previewProgram'>['days'];

const COLORS = { daily: 'flame.5', milestone: 'violet.5', monthly: 'teal.5' } as const;

export function Preview({ query }: { query: UseQueryResult<{ days: Days }> }): ReactNode {
  const { t, number } = useLanguage();
  const series = Object.entries(COLORS).map(([kind, color]) => ({
    name: kind,
    color,
    label: t(...KIND_NAMES[kind as keyof typeof COLORS]),
  }));
  const total = (days: Days, end: 'min' | 'max'): string =>
    number(days.flatMap(({ parts }) => parts).reduce((sum, part) => sum + part[end], 0));
  const barOf = ({ streak, parts }: Days[number]): object => ({
    streak,
    ...Object.fromEntries(parts.map(({ kind, min, max }) => [kind, (min + max) / 2])),
  });

  /** Each gift, with the days on which it comes. */
  const giftsOf = (days: Days): [string, number[]][] => {
    const gifts = new Map<string, number[]>();
    for (const { streak, parts, earnsFreeze } of days) {
      const names = [...parts.flatMap(({ item }) => item ?? []), ...(earnsFreeze ? [t('A freeze', '保护卡')] : [])];
      for (const name of names) gifts.set(name, [...(gifts.get(name) ?? []), streak]);
    }
    return [...gifts];
  };

  return (
    <Panel
      title={t('What 30 days pay', '连签 30 天的收益')}
      hint={t('For a new member who starts on the 1st and misses no day', '新成员从 1 号开始，一天不漏')}
    >
      <Loaded query={query} height={300}>
        {({ days }) => (
          <>
            <Text fz={28} fw={650} lh={1} role="status">
              {[...new Set([total(days, 'min'), total(days, 'max')])].join(' – ')} {t('points', '积分')}
            </Text>
            <BarChart
              h={230}
              type="stacked"
              data={days.map(barOf)}
              dataKey="streak"
              series={series}
              withLegend
              tickLine="none"
              valueFormatter={number}
              yAxisProps={{ width: 'auto' }}
              xAxisProps={{ ticks: [1, 5, 10, 15, 20, 25, 30] }}
            />
            <div>
              {giftsOf(days).map(([name, on]) => (
                <Text key={name} size="sm" className="users-text">
                  <b>{name}</b> {t(`on day ${on.join(', ')}`, `第 ${on.join('、')} 天`)}
                </Text>
              ))}
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}
