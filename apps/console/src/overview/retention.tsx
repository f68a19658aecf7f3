import type { Answer } from '@daymark/client';
import type { CSSProperties, ReactNode } from 'react';
import { addDays, SHORT_DAY } from '../days';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';

const WEEKS = 9;
const RETURN_DAYS = ['1', '7', '30'] as const;

type Cohort = Answer<'getRetention'>['items'][number];

function sumOf(cohorts: readonly Cohort[], count: (cohort: Cohort) => number): number {
  return cohorts.reduce((sum, cohort) => sum + count(cohort), 0);
}

/** Counts only the members whose day of return has ended. NaN if there are none. */
function shareReturned(week: readonly Cohort[], after: (typeof RETURN_DAYS)[number], today: string): number {
  const decided = week.filter(({ day }) => addDays(day, Number(after)) < today);
  return sumOf(decided, ({ returned }) => returned[after]) / sumOf(decided, ({ size }) => size);
}

export function Retention({ program, today }: { program: string; today: string }): ReactNode {
  const { t, date, number } = useLanguage();
  const from = addDays(today, 1 - 7 * WEEKS);
  const query = useApi('getRetention', { program, from, to: today });
  const row = (week: readonly Cohort[], index: number): ReactNode => (
    <tr key={index}>
      <th scope="row">{date(addDays(from, 7 * index), SHORT_DAY)}</th>
      <td>{number(sumOf(week, ({ size }) => size))}</td>
      {RETURN_DAYS.map((after) => {
        const share = shareReturned(week, after, today);
        return (
          <td key={after} style={{ '--heat': share || 0 } as CSSProperties}>
            {Number.isNaN(share) ? '–' : `${Math.round(100 * share)}%`}
          </td>
        );
      })}
    </tr>
  );
  return (
    <Panel
      title={t('Retention', '留存')}
      hint={t('New members who came back exactly that many days later', '新成员在恰好 N 天后再次签到的比例')}
    >
      <Loaded query={query} height={280}>
        {({ items }) => (
          <table className="heat">
            <thead>
              <tr>
                <th>{t('Week from', '起始日')}</th>
                <th>{t('New', '新增')}</th>
                {RETURN_DAYS.map((after) => (
                  <th key={after}>{t(`Day ${after}`, `${after} 天后`)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {Array.from({ length: WEEKS }, (_, index) => row(items.slice(7 * index, 7 * index + 7), index))}
            </tbody>
          </table>
        )}
      </Loaded>
    </Panel>
  );
}
