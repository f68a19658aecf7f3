import { Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { lengthOf } from '../streak-length';
import { Figure } from '../ui/layout';
import type { MemberProps } from './who';

export function Figures({ member, settings }: MemberProps): ReactNode {
  const language = useLanguage();
  const { t, number, date, days, instant } = language;
  const { streak, timeZone, firstDay, monthDays, expiring, goal } = member;
  const { period } = settings.streakBy;
  const facts = [
    goal && [
      t('Goal', '本期目标'),
      `${goal.done} / ${lengthOf(goal.days, 'day', language)} · ${days(goal.from, goal.to)}`,
    ],
    streak.expiresAt !== null && [t('Streak safe until', '连签保持至'), instant(streak.expiresAt, timeZone)],
    [t('Freezes', '保护卡'), number(member.freezes)],
    [t('Make-up cards', '补签卡'), number(member.makeUpCards)],
    [t('Make-ups left this month', '本月剩余补签次数'), number(member.makeUpsLeft)],
    [t('Reminder', '提醒时间'), member.remindAt ?? t('Off', '已关闭')],
  ].filter((fact) => Array.isArray(fact));
  return (
    <>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        <Figure
          label={t('Streak', '连续签到')}
          value={lengthOf(streak.current, period, language)}
          note={`${t('Longest:', '最长')} ${lengthOf(streak.longest, period, language)}`}
        />
        <Figure
          label={t('Points', '积分')}
          value={number(member.points)}
          note={
            expiring &&
            t(
              `${number(expiring.points)} expire after ${date(expiring.on)}`,
              `${number(expiring.points)} 积分将于${date(expiring.on)}后过期`,
            )
          }
        />
        <Figure
          label={t('Days in all', '累计天数')}
          value={number(member.totalDays)}
          note={
            firstDay !== null &&
            t(`${monthDays} this month · since ${date(firstDay)}`, `本月 ${monthDays} 天 · 始于${date(firstDay)}`)
          }
        />
        <Figure
          label={t('Today', '今天')}
          value={member.checkedInToday ? t('Done', '已签到') : t('Not yet', '未签到')}
          note={`${date(member.today)} · ${timeZone}`}
        />
      </SimpleGrid>
      <Group gap="lg" style={{ rowGap: 2 }}>
        {facts.map(([name, value]) => (
          <Text key={name} size="sm">
            <Text span inherit c="dimmed">
              {name}
            </Text>{' '}
            {value}
          </Text>
        ))}
      </Group>
    </>
  );
}
