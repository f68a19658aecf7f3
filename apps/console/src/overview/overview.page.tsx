import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { sumOf } from '../range/periods';
import type { PageProps } from '../shell/pages';
import { lengthOf } from '../streak-length';
import { Figure, Page } from '../ui/layout';
import { Activity } from './activity';
import { BackgroundTasks } from './background-tasks';
import { StreakChart } from './charts';
import { Health } from './health';
import { Leaderboard } from './leaderboard';

export function OverviewPage(props: PageProps): ReactNode {
  const language = useLanguage();
  const { t, number, date } = language;
  const { program, settings, status } = props;
  const [to, { period }] = [status.today, settings.streakBy];
  const [yesterday, today] = useApi('getDailyStats', { program, from: addDays(to, -1), to }, LIVE).data?.items ?? [];
  const active = useApi('getActiveStats', { program, from: addDays(to, -29), to }, LIVE).data;
  const streaks = useApi('getStreakSpread', { program }, LIVE);
  const shown = (value: number | undefined): string => (value === undefined ? '–' : number(value));
  const before = (value: number | undefined): string => t(`${shown(value)} yesterday`, `昨日 ${shown(value)}`);
  const longest = streaks.data ? lengthOf(streaks.data.items.at(-1)?.streak ?? 0, period, language) : '–';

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
          value={shown(streaks.data && sumOf(streaks.data.items, ({ members }) => members))}
          note={t(`The longest is ${longest}`, `最长 ${longest}`)}
        />
      </SimpleGrid>
      <Activity {...props} />
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <StreakChart query={streaks} unit={period} />
        <Leaderboard program={program} streakUnit={period} />
        <Health {...props} />
        <BackgroundTasks tasks={status.tasks} />
      </SimpleGrid>
    </Page>
  );
}
