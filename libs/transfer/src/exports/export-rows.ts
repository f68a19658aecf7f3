import { latestFirst, passes, type LedgerFilter, type LookUpNeeds, type MemberState } from '@daymark/member-store';
import { timeOf, type Program } from '@daymark/program';
import {
  daysIn,
  formatDay,
  formatMonth,
  isBlocked,
  longestOf,
  recordedOn,
  span,
  type Day,
  type DayRange,
} from '@daymark/rules';
import { showEntry } from '@daymark/views';
import type { ExportQuery } from './export.schemas';

export type Cell = string | number | null | undefined;

/** A member whose ended days are settled. */
export interface Exported extends MemberState {
  readonly program: Program;
}

interface Sheet {
  readonly columns: readonly string[];
  readonly needs?: LookUpNeeds;
  readonly rowsOf: (member: Exported, filter: LedgerFilter) => Cell[][];
}

/** A longer excuse is one row, since it may last for centuries. */
const MAX_LISTED_EXCUSE_DAYS = 366;

function dayRows({ program, userId, member }: Exported): Cell[][] {
  const excuses = [...member.excuses, ...program.rules.excuses.filter(({ to }) => to > (member.firstDay ?? to))];
  const isLong = ({ from, to }: DayRange): boolean => to - from >= MAX_LISTED_EXCUSE_DAYS;
  const marked = member.months.flatMap(({ month, counted, frozen }) => daysIn(month, counted | frozen));
  const excused = excuses.flatMap((range) => (isLong(range) ? [] : span(range.from, range.to)));
  const days = [...new Set<Day>([...marked, ...excused])].sort((a, b) => a - b);
  return [
    ...days.map((day) => [userId, formatDay(day), recordedOn(member.months, day) ?? 'excused', member.zone, null]),
    ...excuses.filter(isLong).map(({ from, to }) => [userId, formatDay(from), 'excused', member.zone, formatDay(to)]),
  ];
}

function ledgerRows({ program, userId, entries }: Exported, filter: LedgerFilter): Cell[][] {
  return entries
    .filter((entry) => passes(entry, filter, program.rules))
    .toSorted((a, b) => latestFirst(b, a))
    .map((entry) => showEntry(program.key, userId, entry))
    .map(({ id, day, kind, points, item, reason, at, by, multiplier, note, of }) => [
      ...[userId, id, day, kind, points, item, reason],
      ...[at, by, multiplier, note, of],
    ]);
}

/** The importer reads `days` and `balances` by these names. */
export const SHEETS: Record<ExportQuery['contents'], Sheet> = {
  days: {
    columns: ['user_id', 'date', 'day_state', 'time_zone', 'excused_through'],
    needs: { history: 'whole' },
    rowsOf: dayRows,
  },
  balances: {
    columns: [
      'user_id',
      'points',
      'time_zone',
      'freezes',
      'make_up_cards',
      'streak',
      'longest_streak',
      'total_days',
      'blocked',
      'expiries',
      'remind_at',
    ],
    needs: { history: 'to settle' },
    rowsOf: ({ userId, member }) => [
      [
        userId,
        member.points,
        member.zone,
        member.freezes,
        member.makeUpCards,
        member.streak,
        longestOf(member),
        member.totalDays,
        Number(isBlocked(member)),
        member.lots.map(({ points, through }) => `${points} through ${formatMonth(through)}`).join('; ') || null,
        typeof member.reminder === 'number' ? timeOf(member.reminder) : { program: null, none: 'off' }[member.reminder],
      ],
    ],
  },
  ledger: {
    columns: [
      'user_id',
      'entry_id',
      'entry_day',
      'kind',
      'amount',
      'item',
      'reason',
      'entered_at',
      'by',
      'multiplier',
      'note',
      'of',
    ],
    needs: { entries: 'all' },
    rowsOf: ledgerRows,
  },
};
