import { isDeepStrictEqual } from 'node:util';
import {
  bitmapOf,
  countBits,
  daysIn,
  holds,
  recordedDaysOf,
  type Day,
  type DayRange,
  type Member,
  type MonthBitmap,
} from '@daymark/rules';
import type { Stored } from '../codec/record';
import type { Fault } from './findings';
import { daysOfRecord } from './known-days';
import { bitmapsIn, countedDays, hasRows, readRecord, type MysqlSnapshot, type RedisSnapshot } from './snapshots';

export function isWithin(range: DayRange | null, day: Day): boolean {
  return range === null || (range.from <= day && day <= range.to);
}

/** What is wrong with one member. With a range, only its days are compared, and neither totals nor the ledger. */
export class Comparison {
  readonly faults = new Set<Fault>();
  readonly days = new Set<Day>();
  private readonly rows: readonly MonthBitmap[];
  private readonly counted: ReadonlySet<Day>;

  /** Without a snapshot, MySQL is only compared with itself. */
  constructor(
    private readonly range: DayRange | null,
    private readonly inMysql: MysqlSnapshot,
    snapshot: RedisSnapshot | null,
  ) {
    this.rows = bitmapsIn(inMysql.months);
    this.counted = new Set(countedDays(this.rows));
    this.checkMysql();
    if (snapshot?.state === 'present') this.checkRedis(snapshot);
    if (snapshot?.state === 'absent' && hasRows(inMysql)) this.note('record_missing', this.counted);
  }

  private checkMysql(): void {
    const { row, months } = this.inMysql;
    if (row === null && hasRows(this.inMysql)) this.note('row_missing');
    if (row?.isSound === false) this.note('row_damaged');
    if (months.some(({ isSound }) => !isSound)) this.note('month_row_damaged');
    if (row?.stored) this.checkHistory(row.stored.member);
  }

  private checkRedis({ record, slot, askedDays, setDays }: RedisSnapshot): void {
    const { row } = this.inMysql;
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
    for (const month of new Set([...member.months, ...this.rows].map((bitmap) => bitmap.month))) {
      const [own, row] = [bitmapOf(member.months, month), bitmapOf(this.rows, month)];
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
    if (member.points !== ledgerTotal(this.inMysql)) this.note('ledger_differs');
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
export function countersOf({ heldFrom, tail, months, excuses, undone, ...counters }: Member): object {
  return counters;
}

function ledgerTotal({ months, ledgerSum }: MysqlSnapshot): number {
  const daily = months.flatMap(({ bitmap, paid }) => paid.slice(0, countBits(bitmap.counted)));
  return daily.reduce<number>((total, reward) => total + (reward?.points ?? 0), ledgerSum ?? 0);
}
