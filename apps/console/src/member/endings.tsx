import type { Schemas } from '@daymark/client';
import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { useSession } from '../session';
import { lengthOf } from '../streak-length';
import { Panel } from '../ui/layout';
import { PagedList, Row } from '../ui/paged-list';
import { Excuse } from './actions/excuse';
import { Repair } from './actions/make-up';
import { EntryRow } from './entry-row';
import type { MemberProps } from './who';

type Ending = Schemas['EndingList']['items'][number];

/** What can leave a day missed although the user meant to keep it. */
const TELLING_KINDS: Schemas['Entry']['kind'][] = ['undo', 'zone_move', 'excuse_withdrawn'];

export function Endings(props: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  return (
    <Panel title={t('Why streaks ended', '连签为何中断')}>
      <PagedList
        name={['endings', props.who]}
        read={(cursor) => client.listEndings({ ...props.who, cursor, limit: 5 })}
        keyOf={({ firstDay }) => firstDay}
        empty={t('No streak has ended.', '连签从未中断。')}
      >
        {(ending, index) => <Story {...props} ending={ending} isLatest={index === 0} />}
      </PagedList>
    </Panel>
  );
}

function Story({ ending, isLatest, ...props }: MemberProps & { ending: Ending; isLatest: boolean }): ReactNode {
  const language = useLanguage();
  const { t, date, days } = language;
  const { may } = useSession();
  const { who, member, settings } = props;
  const { streak, missedDay, missedThrough, missedDays } = ending;
  const { period } = settings.streakBy;
  const [missed, through] = [date(missedDay), date(missedThrough)];
  const frozen = ending.frozenDays.map((day) => date(day)).join(t('; ', '、'));
  const clues = useApi('listLedger', { ...who, kind: TELLING_KINDS, limit: 1000 }).data?.items.filter(
    ({ day, from = day, to = day }) => from <= addDays(missedDay, 1) && to >= addDays(missedDay, -1),
  );
  const cause = {
    day: t(`${missed} had no check-in, no excuse and no freeze. `, `${missed}没有签到，也没有豁免或保护卡。`),
    week: t(`The week through ${missed} fell short of its goal. `, `截至${missed}的那一周未达到目标天数。`),
    month: t(`The month through ${missed} fell short of its goal. `, `截至${missed}的那个月未达到目标天数。`),
  }[period];
  const title = (
    <Group gap="xs">
      {`${t('A streak of', '连签')} ${lengthOf(streak, period, language)}`}
      {streak > 1 && streak === member.streak.longest && <Badge>{t('Longest', '最长')}</Badge>}
    </Group>
  );
  return (
    <Stack gap={4}>
      <Row title={title} details={[days(ending.firstDay, ending.lastDay)]}>
        {may('server:excuse') && (
          <Excuse {...props} from={missedDay} to={missedThrough} label={t('Excuse the gap', '豁免漏签')} isSmall />
        )}
        {isLatest && may('user:protect') && <Repair {...props} missedDays={missedDays} />}
      </Row>
      <Text size="sm">
        {frozen && t(`Freezes then covered ${frozen}. `, `随后保护卡保住了${frozen}。`)}
        {cause}
        {missedDays > 1 &&
          t(`In all, ${missedDays} days were missed, through ${through}.`, `至${through}共漏签 ${missedDays} 天。`)}
      </Text>
      {clues?.map((entry) => (
        <EntryRow key={entry.id} {...props} entry={entry} />
      ))}
    </Stack>
  );
}
