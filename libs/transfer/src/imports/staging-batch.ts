import {
  addDays,
  bitOf,
  countBits,
  firstDayOf,
  monthOf,
  type Day,
  type DayRange,
  type Month,
  type UserId,
} from '@daymark/rules';
import type { ImportedState } from './reading/day-status';
import type { Balance, Statement } from './reading/rows';

export interface DaysRow {
  readonly userId: UserId;
  readonly month: Month;
  readonly state: ImportedState;
  readonly bits: number;
}

export interface ExcuseRow extends DayRange {
  readonly userId: UserId;
}

/** What a file says once about a member. The totals count through `lastDay`, or else through today. */
export type Standing = Partial<Balance> & { readonly lastDay?: Day | null; readonly streak?: number };

export interface OpeningRow {
  readonly userId: UserId;
  readonly line: number;
  readonly standing: Standing;
}

/** Some of a file's rows, in the shapes that the staging table takes. */
export class StagingBatch {
  readonly days: DaysRow[] = [];
  readonly excuses: ExcuseRow[] = [];
  readonly openings: OpeningRow[] = [];
  readonly zones: OpeningRow[] = [];

  get size(): number {
    return this.days.length + this.excuses.length + this.openings.length;
  }

  /** Returns how many days the row holds, or 1 if it holds something else. */
  add(row: Statement & { readonly line: number }): number {
    const { userId, line } = row;
    if ((row.kind === 'day' || row.kind === 'excuse') && row.zone !== null)
      this.zones.push({ userId, line, standing: { zone: row.zone } });
    switch (row.kind) {
      case 'day':
        this.days.push({ userId, month: monthOf(row.day), state: row.state, bits: bitOf(row.day) });
        return 1;
      case 'month':
        this.days.push({ userId, month: row.month, state: 'checked', bits: row.bits });
        return countBits(row.bits);
      case 'excuse':
        this.excuses.push(row);
        return 1;
      case 'streak': {
        const { lastDay, streak, total, longest } = row;
        this.openings.push({ userId, line, standing: { lastDay, streak, total, longest } });
        if (lastDay !== null) this.addChecked(userId, { from: addDays(lastDay, 1 - streak), to: lastDay });
        return Math.max(streak, 1);
      }
      case 'balance': {
        const { points, zone, freezes, cards, total, longest, lots, blocked, reminder } = row;
        const standing = { points, zone, freezes, cards, total, longest, lots, blocked, reminder };
        this.openings.push({ userId, line, standing });
        return 1;
      }
    }
  }

  private addChecked(userId: UserId, { from, to }: DayRange): void {
    for (let last = to; last >= from; last = addDays(firstDayOf(monthOf(last)), -1)) {
      const first = Math.max(from, firstDayOf(monthOf(last))) as Day;
      this.days.push({ userId, month: monthOf(last), state: 'checked', bits: 2 * bitOf(last) - bitOf(first) });
    }
  }
}
