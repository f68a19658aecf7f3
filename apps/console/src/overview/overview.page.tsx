import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import type { PageProps } from '../shell/pages';
import { Figure, Page } from '../ui/layout';
import { DailyChart, StreakChart } from './charts';
import { Health } from './health';
import { Leaderboard } from './leaderboard';
import { Retention } from './retention';

const CHART_DAYS = 90;

export function OverviewPage({ program, settings, status }: PageProps): ReactNode {
  const { t, number, date } = useLanguage();
  const to = status.today;
  const daily = useApi('getDailyStats', { program, from: addDays(to, 1 - CHART_DAYS), to }, LIVE);
  const active = useApi('getActiveStats', { program, from: addDays(to, -29), to }, LIVE).data;
  const streaks = useApi('getStreakSpread', { program }, LIVE);
  const [yesterday, today] = daily.data?.items.slice(-2) ?? [];
  const shown = (value: number | undefined): string => (value === undefined ? '–' : number(value));
  const before = (value: number | undefined): string => t(`${shown(value)} yesterday`, `昨日 ${shown(value)}`);
  const longest = shown(streaks.data && (streaks.data.items.at(-1)?.streak ?? 0));

  return (
    <Page title={t('Overview', '概览')} hint={`${date(to, { dateStyle: 'full' })} · ${settings.timeZone}`}>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Figure
          label={t('Check-ins today', '今日签到')}
          value={shown(today?.members)}
          note={before(yesterday?.members)}
        />
        <Figure
          label={t('New today', '今日新增')}
          value={shown(today?.newMembers)}
          note={before(yesterday?.newMembers)}
        />
        <Figure
          label={t('Active in 30 days', '近 30 天活跃')}
          value={shown(active?.any)}
          note={t(`${shown(active?.every)} on every day`, `全勤 ${shown(active?.every)} 人`)}
        />
        <Figure
          label={t('On a streak', '连签中')}
          value={shown(streaks.data?.items.reduce((sum, { members }) => sum + members, 0))}
          note={t(`The longest is ${longest}`, `最长 ${longest} 天`)}
        />
      </SimpleGrid>
      <DailyChart query={daily} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Retention program={program} today={to} />
        <StreakChart query={streaks} />
        <Leaderboard program={program} />
        <Health status={status} />
      </SimpleGrid>
    </Page>
  );
}
