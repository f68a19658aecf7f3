import type { Schemas } from '@daymark/client';
import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { Empty, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { EntryRow } from './entry-row';
import type { Who } from './who';

type Ending = NonNullable<Schemas['EndingAnswer']['ending']>;

/** What can leave a day missed although the user meant to keep it. */
const TELLING_KINDS = ['undo', 'zone_move', 'excuse_withdrawn'];

export function LastEnding({ who }: { who: Who }): ReactNode {
  const { t } = useLanguage();
  return (
    <Panel title={t('Why the last streak ended', '上次连签为何中断')}>
      <Loaded query={useApi('getLastEnding', who)}>
        {({ ending }) =>
          ending ? <Story who={who} ending={ending} /> : <Empty>{t('No streak has ended.', '连签从未中断。')}</Empty>
        }
      </Loaded>
    </Panel>
  );
}

function Story({ who, ending }: { who: Who; ending: Ending }): ReactNode {
  const { t, date } = useLanguage();
  const { streak, frozenDays, missedDay, missedDays } = ending;
  const [first, last, missed, through] = [ending.firstDay, ending.lastDay, missedDay, ending.missedThrough].map((day) =>
    date(day),
  ) as [string, string, string, string];
  const frozen = frozenDays.map((day) => date(day)).join(t('; ', '、'));
  const clues = useApi('listLedger', { ...who, limit: 1000 }).data?.items.filter(
    ({ kind, day, from = day, to = day }) =>
      TELLING_KINDS.includes(kind) && from <= addDays(missedDay, 1) && to >= addDays(missedDay, -1),
  );
  return (
    <>
      <Text size="sm">
        {t(`A ${streak}-day streak ran from ${first} to ${last}. `, `连续 ${streak} 天的签到从${first}持续到${last}。`)}
        {frozen && t(`Freezes then covered ${frozen}. `, `随后保护卡保住了${frozen}。`)}
        <b>{t(`${missed} had no check-in, no excuse and no freeze. `, `${missed}没有签到，也没有豁免或保护卡。`)}</b>
        {missedDays > 1 &&
          t(`In all, ${missedDays} days were missed, through ${through}.`, `至${through}共漏签 ${missedDays} 天。`)}
      </Text>
      {clues?.map((entry) => (
        <EntryRow key={entry.id} entry={entry} />
      ))}
      <Text size="xs" c="dimmed">
        {t('To restore the streak, excuse or make up every missed day.', '豁免或补签所有漏签的日期，即可恢复连签。')}
      </Text>
    </>
  );
}
