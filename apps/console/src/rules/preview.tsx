import { BarChart } from '@mantine/charts';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage, type Language } from '../language';
import { KIND_NAMES } from '../member/entry-row';
import { describeGoods } from './changes/describe';
import type { Paydays } from './draft/trial';
import { itemOf, nameIn, type Goods, type Settings } from './settings';

type Part = Paydays[number]['parts'][number];

const COLORS = { daily: 'flame.5', milestone: 'violet.5', weekly: 'blue.5', monthly: 'teal.5' } as const;

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function meanOf({ min, max, oneOf }: Part): number {
  if (!oneOf?.length) return (min + max) / 2;
  return sum(oneOf.map(({ weight, points }) => weight * points)) / sum(oneOf.map(({ weight }) => weight));
}

/** All that is not points, each with the days on which it comes. */
function extrasIn(days: Paydays, items: Settings['items'], language: Language): Map<string, number[]> {
  const { t } = language;
  const named = ({ item, ...goods }: Goods): string[] =>
    describeGoods({ ...goods, item: item && (nameIn(t('en', 'zh'), itemOf(items, item).name) ?? item) }, language);
  const extras = new Map<string, number[]>();
  for (const [index, { parts, boost, earnsFreeze }] of days.entries()) {
    const names = [
      ...parts.flatMap(named),
      ...parts
        .flatMap(({ oneOf = [] }) => oneOf.flatMap(named))
        .map((name) => t(`perhaps ${name}`, `可能抽中 ${name}`)),
      ...named({ freezes: Number(earnsFreeze) }),
      ...(boost ? [`${boost.name} ×${boost.multiplier}`] : []),
    ];
    for (const name of new Set(names)) extras.set(name, [...(extras.get(name) ?? []), index + 1]);
  }
  return extras;
}

export function Preview({ days, items }: { days: Paydays; items: Settings['items'] }): ReactNode {
  const language = useLanguage();
  const { t, number } = language;
  const parts = days.flatMap((day) => day.parts);
  const [least, most] = [sum(parts.map(({ min }) => min)), sum(parts.map(({ max }) => max))];
  const kinds = (Object.keys(COLORS) as (keyof typeof COLORS)[]).filter((kind) =>
    parts.some((part) => part.kind === kind),
  );
  const bars = days.map((day, index) => ({
    day: index + 1,
    ...Object.fromEntries(kinds.map((kind) => [kind, sum(day.parts.filter((part) => part.kind === kind).map(meanOf))])),
  }));
  const mean = number(Math.round(sum(parts.map(meanOf))));
  return (
    <>
      <div role="status">
        <Text fz={28} fw={650} lh={1.2}>
          {[...new Set([least, most])].map(number).join(' – ')} {t('points', '积分')}
        </Text>
        <Text size="sm" c="dimmed">
          {least < most && t(`${mean} on average`, `平均 ${mean}`)}
        </Text>
      </div>
      <BarChart
        h={220}
        type="stacked"
        data={bars}
        dataKey="day"
        series={kinds.map((name) => ({ name, color: COLORS[name], label: t(...KIND_NAMES[name]) }))}
        withLegend={kinds.length > 1}
        tickLine="none"
        valueFormatter={number}
        yAxisProps={{ width: 'auto' }}
        xAxisProps={{ ticks: [1, 5, 10, 15, 20, 25, 30] }}
      />
      <div>
        {[...extrasIn(days, items, language)].map(([name, on]) => (
          <Text key={name} size="sm" className="users-text">
            <b>{name}</b>{' '}
            {on.length === days.length
              ? t('every day', '每天')
              : t(`on day ${on.join(', ')}`, `第 ${on.join('、')} 天`)}
          </Text>
        ))}
      </div>
    </>
  );
}
