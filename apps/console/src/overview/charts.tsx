import type { Answer } from '@daymark/client';
import { AreaChart, BarChart } from '@mantine/charts';
import { useMediaQuery } from '@mantine/hooks';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { SHORT_DAY } from '../days';
import { useLanguage } from '../language';
import type { StreakUnit } from '../streak-length';
import { Empty, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';

/** The shortest streak of each bar. */
const BAR_STARTS = [1, 2, 4, 7, 14, 30, 100];
const AXES = { tickLine: 'none', yAxisProps: { allowDecimals: false, width: 'auto' } } as const;

export function DailyChart({ items }: { items: Answer<'getDailyStats'>['items'] }): ReactNode {
  const { t, date, number } = useLanguage();
  const series = [
    { name: 'members', label: t('Check-ins', '签到人数'), color: 'flame.5' },
    { name: 'newMembers', label: t('New members', '新成员'), color: 'blue.5' },
  ];
  if (items.every(({ members }) => members === 0)) {
    return (
      <Empty>
        {t(
          'No check-ins on these days. To see a filled console, run: npx daymark demo',
          '这段时间没有签到。运行 npx daymark demo 可生成演示数据。',
        )}
      </Empty>
    );
  }
  return (
    <AreaChart
      h={240}
      {...AXES}
      data={items.map((item) => ({ ...item, day: date(item.day, items.length > 365 ? undefined : SHORT_DAY) }))}
      dataKey="day"
      series={series}
      withDots={items.length === 1}
      withLegend
      valueFormatter={number}
      xAxisProps={{ minTickGap: 40 }}
    />
  );
}

export function StreakChart({
  query,
  unit,
}: {
  query: UseQueryResult<Answer<'getStreakSpread'>>;
  unit: StreakUnit;
}): ReactNode {
  const { t, number } = useLanguage();
  const isNarrow = useMediaQuery('(width < 30em)');
  const barsOf = (items: Answer<'getStreakSpread'>['items']): object[] =>
    BAR_STARTS.map((from, index) => {
      const to = (BAR_STARTS[index + 1] ?? Infinity) - 1;
      const within = items.filter(({ streak }) => streak >= from && streak <= to);
      const days = to === Infinity ? `${from}+` : to === from ? `${from}` : `${from}–${to}`;
      return { days, members: within.reduce((sum, { members }) => sum + members, 0) };
    });
  return (
    <Panel
      title={t('Streak lengths', '连签长度分布')}
      hint={t(
        `Members by the ${unit}s of their current streak`,
        `按当前连续${{ day: '天', week: '周', month: '月' }[unit]}数统计的成员数`,
      )}
    >
      <Loaded query={query} height={280}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>{t('Nobody has a streak.', '还没有人连续签到。')}</Empty>
          ) : (
            <BarChart
              h={280}
              {...AXES}
              data={barsOf(items)}
              dataKey="days"
              valueFormatter={number}
              barProps={{ radius: [5, 5, 0, 0] }}
              xAxisProps={{ interval: 0, tick: { fontSize: isNarrow ? 9 : 12, fill: 'currentColor' } }}
              series={[{ name: 'members', label: t('Members', '成员'), color: 'flame.5' }]}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}
