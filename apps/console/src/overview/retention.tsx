import type { Answer } from '@daymark/client';
import type { CSSProperties, ReactNode } from 'react';
import { addDays, SHORT_DAY } from '../days';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { daysIn, periodsOf, sumOf, type Period, type Range, type Weekday } from '../range/periods';
import { Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';

const RETURN_DAYS = ['1', '7', '30'] as const;
const ROW_NAMES = { week: SHORT_DAY, month: { year: 'numeric', month: 'short' }, year: { year: 'numeric' } } as const;

type Cohort = Answer<'getRetention'>['items'][number];

/** Counts only the members whose day of return has ended. NaN if there are none. */
function shareReturned(cohorts: readonly Cohort[], after: (typeof RETURN_DAYS)[number], today: string): number {
  const decided = cohorts.filter(({ day }) => addDays(day, Number(after)) < today);
  return sumOf(decided, ({ returned }) => returned[after]) / sumOf(decided, ({ size }) => size);
}

interface Props {
  readonly program: string;
  readonly range: Range;
  readonly today: string;
  readonly weekStartsOn: Weekday;
}

export function Retention({ program, range, today, weekStartsOn }: Props): ReactNode {
  const { t, date, number } = useLanguage();
  const query = useApi('getRetention', { program, ...range });
  const unit = daysIn(range) <= 92 ? 'week' : daysIn(range) <= 366 ? 'month' : 'year';
  const row = ({ from, items: cohorts }: Period<Cohort>): ReactNode => (
    <tr key={from}>
      <th scope="row">{date(from, ROW_NAMES[unit])}</th>
      <td>{number(sumOf(cohorts, ({ size }) => size))}</td>
      {RETURN_DAYS.map((after) => {
        const share = shareReturned(cohorts, after, today);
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
                <th>{unit === 'week' ? t('Week from', '周起始日') : t('Began in', '加入时间')}</th>
                <th>{t('New', '新增')}</th>
                {RETURN_DAYS.map((after) => (
                  <th key={after}>{t(`Day ${after}`, `${after} 天后`)}</th>
                ))}
              </tr>
            </thead>
            <tbody>{periodsOf(items, unit, weekStartsOn).reverse().map(row)}</tbody>
          </table>
        )}
      </Loaded>
    </Panel>
  );
}
