import { Alert, Button, Grid, Group, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { goTo } from '../route';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { fieldsOf } from '../ui/dialog-button';
import { Empty, Figure, Page } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { LastEnding } from './last-ending';
import { Ledger } from './ledger';
import { SupportActions } from './support-actions';
import type { Who } from './who';
import { WidgetTrial } from './widget-trial';
import { YearCalendar } from './year-calendar';

export function MemberPage({ program, settings, status, subject }: PageProps): ReactNode {
  const { t } = useLanguage();
  const search = (
    <form onSubmit={(event) => goTo({ program, page: 'members', subject: fieldsOf(event).text('userId').trim() })}>
      <Group gap="xs" wrap="nowrap">
        <TextInput
          name="userId"
          aria-label={t('User id', '用户 ID')}
          placeholder={t('User id', '用户 ID')}
          leftSection={<Search size={16} />}
          required
          autoComplete="off"
        />
        <Button type="submit" miw="max-content">
          {t('Look up', '查询')}
        </Button>
      </Group>
    </form>
  );
  return (
    <Page key={subject} title={subject ?? t('Members', '成员')} actions={search}>
      {subject ? (
        <Member who={{ program, userId: subject }} sandboxNow={settings.clock && status.now} />
      ) : (
        <Empty>{t('Enter the id that your app uses for the user.', '请输入你的应用中该用户的 ID。')}</Empty>
      )}
    </Page>
  );
}

function Member({ who, sandboxNow }: { who: Who; sandboxNow: string | null }): ReactNode {
  const { t, number, date, instant } = useLanguage();
  const hasTrial = useSession().may('user:write') && sandboxNow !== null;
  return (
    <Loaded query={useApi('getMember', who, LIVE)}>
      {({
        streak,
        today,
        timeZone,
        firstDay,
        checkedInToday,
        totalDays,
        monthDays,
        points,
        freezes,
        makeUpCards,
        stale,
      }) => (
        <>
          {stale && (
            <Alert color="yellow">
              {t('Redis is away, so the latest check-ins may be missing.', 'Redis 不可用，最新的签到可能缺失。')}
            </Alert>
          )}
          {firstDay === null && points === 0 && (
            <Alert color="blue">
              {t('This user has never checked in. Is the id spelled right?', '该用户从未签到，请确认 ID 是否正确。')}
            </Alert>
          )}
          <SimpleGrid cols={{ base: 2, md: 4 }}>
            <Figure
              label={t('Streak', '连续天数')}
              value={number(streak.current)}
              note={t(`Longest: ${streak.longest}`, `最长 ${streak.longest} 天`)}
            />
            <Figure
              label={t('Points', '积分')}
              value={number(points)}
              note={t(
                `Freezes: ${freezes} · Make-up cards: ${makeUpCards}`,
                `保护卡 ${freezes} · 补签卡 ${makeUpCards}`,
              )}
            />
            <Figure
              label={t('Days in all', '累计天数')}
              value={number(totalDays)}
              note={
                firstDay === null
                  ? t('Has never checked in', '从未签到')
                  : t(
                      `${monthDays} this month · since ${date(firstDay)}`,
                      `本月 ${monthDays} 天 · 始于${date(firstDay)}`,
                    )
              }
            />
            <Figure
              label={t('Today', '今天')}
              value={checkedInToday ? t('Done', '已签到') : t('Not yet', '未签到')}
              note={`${streak.expiresAt === null ? '' : `${t('Streak safe until', '连签保持至')} ${instant(streak.expiresAt, timeZone)} · `}${timeZone}`}
            />
          </SimpleGrid>
          <SupportActions who={who} today={today} firstDay={firstDay} />
          <Grid>
            <Grid.Col span={{ base: 12, lg: 7 }}>
              <Stack>
                <YearCalendar who={who} today={today} firstDay={firstDay} />
                <LastEnding who={who} />
                {hasTrial && <Ledger who={who} timeZone={timeZone} />}
              </Stack>
            </Grid.Col>
            <Grid.Col span={{ base: 12, lg: 5 }} order={{ base: hasTrial ? -1 : 0, lg: 0 }}>
              <Stack>
                {hasTrial && (
                  <WidgetTrial
                    who={who}
                    revision={`${sandboxNow} ${points} ${totalDays} ${streak.current} ${freezes} ${makeUpCards}`}
                  />
                )}
                {!hasTrial && <Ledger who={who} timeZone={timeZone} />}
              </Stack>
            </Grid.Col>
          </Grid>
        </>
      )}
    </Loaded>
  );
}
