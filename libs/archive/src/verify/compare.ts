import { isDeepStrictEqual } from 'node:util';
import {
  countedDays,
  daysOfRecord,
  hasTraces,
  marksIn,
  readRecord,
  type Sighting,
  type Stored,
  type Traces,
} from '@daymark/member';
import {
  countBits,
  daysIn,
  holds,
  marksOf,
  recordedDaysOf,
  type Day,
  type DayRange,
  type Member,
  type MonthMarks,
} from '@daymark/rules';
import type { Fault } from './findings';

export function isWithin(range: DayRange | null, day: Day): boolean {
  return range === null || (range.from <= day && day <= range.to);
}

/** What is wrong with one member. With a range, only its days are compared, and neither totals nor the ledger. */
export class Comparison {
  readonly faults = new Set<Fault>();
  readonly days = new Set<Day>();
  private readonly rows: readonly MonthMarks[];
  private readonly counted: ReadonlySet<Day>;

  /** Without a sighting, MySQL is only compared with itself. */
  constructor(
    private readonly range: DayRange | null,
    private readonly traces: Traces,
    sighting: Sighting | null,
  ) {
    this.rows = marksIn(traces.months);
    this.counted = new Set(countedDays(this.rows));
    this.checkMysql();
    if (sighting?.state === 'present') this.checkRedis(sighting);
    if (sighting?.state === 'absent' && hasTraces(traces)) this.note('record_missing', this.counted);
  }

  private checkMysql(): void {
    const { row, months } = this.traces;
    if (row === null && hasTraces(this.traces)) this.note('row_missing');
    if (row?.isSound === false) this.note('row_damaged');
    if (months.some(({ isSound }) => !isSound)) this.note('month_row_damaged');
    if (row?.stored) this.checkHistory(row.stored.member);
  }

  private checkRedis({ record, slot, askedDays, setDays }: Sighting): void {
    const { row } = this.traces;
    const isAsInRow = row?.record.equals(record) === true;
    const stored = isAsInRow ? row.stored : readRecord(record);
    if (stored === null) {
      this.note('record_unreadable', this.counted);
    } else if (!isAsInRow) {
      if (row === null) this.note('row_missing');
      if (row?.stored) this.checkRecords(stored, row.stored);
      this.checkHistory(stored.member);
    }
    if (slot === null) {
      this.note('slot_invalid');
      return;
    }
    const set = new Set(setDays);
    // A day on which the stores differ is reported as that, whichever way its bit is.
    const isWrong = (day: Day): boolean => set.has(day) !== this.counted.has(day) && !this.days.has(day);

    this.noteDays('day_bits_differ', askedDays.filter(isWrong));
  }

  private checkRecords(inRedis: Stored, inMysql: Stored): void {
    if (inRedis.version < inMysql.version) this.note('record_older');
    else if (inRedis.version > inMysql.version) this.note('record_newer');
    else if (!isDeepStrictEqual(countersOf(inRedis.member), countersOf(inMysql.member))) this.note('record_differs');
  }

  private checkHistory(member: Member): void {
    for (const month of new Set([...member.months, ...this.rows].map((marks) => marks.month))) {
      const [own, row] = [marksOf(member.months, month), marksOf(this.rows, month)];
      const bits = holds(member, month)
        ? (own.counted ^ row.counted) | (own.madeUp ^ row.madeUp) | (own.frozen ^ row.frozen)
        : own.frozen & ~(row.frozen | row.counted);
      this.noteDays('days_differ', daysIn(month, bits));
    }
    const { firstDay, lastDay } = member;
    const lacking = daysOfRecord(member).filter((day) => !this.counted.has(day));
    const outside = [...this.counted].filter((day) => day < (firstDay ?? Infinity) || day > (lastDay ?? day));
    this.noteDays('days_differ', [...lacking, ...outside]);

    if (this.range !== null) return;
    if (recordedDaysOf(member) !== this.counted.size) this.note('total_differs');
    if (member.points !== ledgerTotal(this.traces)) this.note('ledger_differs');
  }

  private note(fault: Fault, days: Iterable<Day> = []): void {
    this.faults.add(fault);
    for (const day of days) if (isWithin(this.range, day)) this.days.add(day);
  }

  private noteDays(fault: Fault, days: readonly Day[]): void {
    if (days.some((day) => isWithin(this.range, day))) this.note(fault, days);
  }
}

/** Two copies of one version may be shortened differently, so their lists are left out. */
function countersOf({ heldFrom, months, excuses, undone, ...counters }: Member): object {
  return counters;
}

function ledgerTotal({ months, ledgerSum }: Traces): number {
  const daily = months.flatMap(({ marks, paid }) => paid.slice(0, countBits(marks.counted)));
  return daily.reduce<number>((total, points) => total + (points ?? 0), ledgerSum ?? 0);
}
