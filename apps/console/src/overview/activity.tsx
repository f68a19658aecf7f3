import { SimpleGrid, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { PeriodTable, UnitSwitch } from '../range/period-table';
import { periodsOf, sumOf, type Range, type Unit, type Weekday } from '../range/periods';
import { useRange } from '../range/range-picker';
import type { PageProps } from '../shell/pages';
import { Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { DailyChart } from './charts';
import { Retention } from './retention';

/** Older days come from MySQL and take seconds. */
const QUICK_DAYS = 365;

interface Props {
  readonly program: string;
  readonly range: Range;
  readonly today: string;
}

/** Only a range that is still changing, and quick to count, is read again and again. */
function refreshOf({ range: { from, to }, today }: Props): Partial<typeof LIVE> {
  return to >= today && from > addDays(today, -QUICK_DAYS) ? LIVE : {};
}

/** The panels that follow the chosen range. */
export function Activity({ program, settings: { weekStartsOn }, status: { today } }: PageProps): ReactNode {
  const { t } = useLanguage();
  const [range, picker] = useRange(today, 'quarter');
  const [unit, setUnit] = useState<Unit>('week');
  return (
    <>
      <Panel title={t('Check-ins', '签到趋势')} actions={picker}>
        {range && <Trend program={program} range={range} today={today} />}
      </Panel>
      {range && (
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          <Panel title={t('Totals', '汇总')} actions={<UnitSwitch unit={unit} onChange={setUnit} />}>
            <Totals program={program} range={range} today={today} unit={unit} weekStartsOn={weekStartsOn} />
          </Panel>
          <Retention program={program} range={range} today={today} weekStartsOn={weekStartsOn} />
        </SimpleGrid>
      )}
    </>
  );
}

function Trend(props: Props): ReactNode {
  const { t, number } = useLanguage();
  const input = { program: props.program, ...props.range };
  const active = useApi('getActiveStats', input, refreshOf(props)).data;
  return (
    <Loaded query={useApi('getDailyStats', input, refreshOf(props))} height={276}>
      {({ items }) => {
        const checkIns = number(sumOf(items, ({ members }) => members));
        const newcomers = number(sumOf(items, ({ newMembers }) => newMembers));
        const members = active ? number(active.any) : '–';
        return (
          <>
            <Text size="sm" c="dimmed">
              {t(
                `Check-ins: ${checkIns} · Active members: ${members} · New members: ${newcomers}`,
                `签到 ${checkIns} 次 · 活跃 ${members} 人 · 新增 ${newcomers} 人`,
              )}
            </Text>
            <DailyChart items={items} />
          </>
        );
      }}
    </Loaded>
  );
}

function Totals({ unit, weekStartsOn, ...props }: Props & { unit: Unit; weekStartsOn: Weekday }): ReactNode {
  const { t, number } = useLanguage();
  return (
    <Loaded query={useApi('getDailyStats', { program: props.program, ...props.range })} height={280}>
      {({ items }) => (
        <PeriodTable
          unit={unit}
          periods={periodsOf(items, unit, weekStartsOn)}
          columns={[t('Check-ins', '签到次数'), t('Active', '活跃'), t('New', '新增')]}
          cellsOf={({ from, to, items: days }) => [
            number(sumOf(days, ({ members }) => members)),
            <ActiveCount key="active" {...props} range={{ from, to }} />,
            number(sumOf(days, ({ newMembers }) => newMembers)),
          ]}
        />
      )}
    </Loaded>
  );
}

/** Members count once in a period, so this is no sum of its days. */
function ActiveCount(props: Props): ReactNode {
  const { number } = useLanguage();
  const { data } = useApi('getActiveStats', { program: props.program, ...props.range }, refreshOf(props));
  return data ? number(data.any) : '–';
}
