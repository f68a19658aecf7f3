import type { BadRow } from '@daymark/jobs';
import { daysIn, formatDay, type Day, type DayRange, type Lot, type Month, type UserId } from '@daymark/rules';
import type { ImportedState } from './day-status';

export interface Totals {
  readonly total: number | null;
  readonly longest: number | null;
}

export interface Balance extends Totals {
  readonly points: number | null;
  readonly zone: string | null;
  readonly freezes: number | null;
  readonly cards: number | null;
  readonly lots?: readonly Lot[];
  readonly blocked?: true;
  readonly reminder?: number | 'none';
}

/** What a row says about a member. Beside a day, `zone` is the member's own, which only Daymark's exports tell. */
export type Statement = { readonly userId: UserId } & (
  | { readonly kind: 'day'; readonly day: Day; readonly state: ImportedState; readonly zone: string | null }
  | ({ readonly kind: 'excuse'; readonly zone: string | null } & DayRange)
  | { readonly kind: 'month'; readonly month: Month; readonly bits: number }
  | ({ readonly kind: 'streak'; readonly lastDay: Day | null; readonly streak: number } & Totals)
  | ({ readonly kind: 'balance' } & Balance)
);

export type Skipped = { readonly kind: 'skipped'; readonly reason: 'deleted' | 'not_checked_in' };
export type GoodRow = { readonly line: number } & (Statement | Skipped);
export type ReadRow = GoodRow | { readonly kind: 'bad'; readonly fault: BadRow };

/** The row as a job's result shows it. */
export function showRow(row: GoodRow): object {
  switch (row.kind) {
    case 'day':
      return { ...row, day: formatDay(row.day) };
    case 'excuse':
      return { ...row, from: formatDay(row.from), to: formatDay(row.to) };
    case 'month':
      return { kind: row.kind, line: row.line, userId: row.userId, days: daysIn(row.month, row.bits).map(formatDay) };
    case 'streak':
      return { ...row, lastDay: row.lastDay === null ? null : formatDay(row.lastDay) };
    default:
      return row;
  }
}
