import {
  addDays,
  bitOf,
  dayAt,
  daysIn,
  formatDay,
  monthOf,
  remember,
  WallClock,
  type Calendar,
  type Day,
  type Month,
  type UserId,
} from '@daymark/rules';
import { isNull, readBitmap, readCount, readFlag, readUserId, readZone } from './cells';
import { nameKey, type Field } from './columns';
import { findDateOrder } from './date-order';
import { DATE_ORDERS, dependsOnOrder, readMoment, readMonth, type DateOrder, type Moment } from './dates';
import { faultAt, quoted, RowFault } from './import-fault';
import type { Table } from './table';

export const IMPORTED_STATES = ['checked', 'made_up', 'frozen', 'excused'] as const;
export type ImportedState = (typeof IMPORTED_STATES)[number];

export interface DaysRow {
  readonly userId: UserId;
  readonly month: Month;
  readonly state: ImportedState;
  readonly bits: number;
  /** The member's own zone, which only Daymark's exports tell. */
  readonly zone: string | null;
}

export interface BalanceRow {
  readonly userId: UserId;
  readonly line: number;
  readonly points: number | null;
  readonly zone: string | null;
  readonly freezes: number | null;
  readonly cards: number | null;
}

export interface ReadingOptions {
  readonly calendar: Calendar;
  readonly now: number;
  /** The zone of times that have no offset. */
  readonly timeZone?: string;
  readonly dateOrder?: DateOrder;
  readonly contents?: string;
}

const MAX_OPENING_BALANCE = 1e15;

/** Turns a table's rows into days or balances, and stops at the first that it cannot read for certain. */
export class FileReader {
  private dateOrder: DateOrder | undefined;
  private cells: readonly string[] = [];
  private readonly momentOf = remember((text: string) => readMoment(text, this.dateOrder));

  constructor(
    private readonly table: Table,
    private readonly options: ReadingOptions,
  ) {
    this.dateOrder = options.dateOrder;
  }

  /** Null stands for a row that is marked as deleted. */
  async *rows(): AsyncIterable<DaysRow | BalanceRow | null> {
    const { kind } = this.table.layout;
    for await (const { line, cells } of this.table.rows()) {
      this.cells = cells;
      if (this.dateOrder === undefined && dependsOnOrder(this.cell('date')))
        this.dateOrder = await findDateOrder(this.table);
      let row: DaysRow | BalanceRow | null;
      try {
        row = this.isDeleted()
          ? null
          : kind === 'days'
            ? this.readDay()
            : kind === 'months'
              ? this.readMonth()
              : this.readBalance(line);
      } catch (error) {
        throw error instanceof RowFault ? faultAt(line, error.message) : error;
      }
      yield row;
    }
  }

  private cell(field: Field): string {
    return this.cells[this.table.layout.columns[field] ?? -1] ?? '';
  }

  private name(field: Field): string {
    return this.table.layout.header[this.table.layout.columns[field] ?? -1] ?? field;
  }

  private count(field: Field, max: number): number | null {
    return readCount(this.cell(field), this.name(field), max, this.table.separator);
  }

  private userId(): UserId {
    return readUserId(this.cell('user'), this.table.separator !== null);
  }

  private isDeleted(): boolean {
    const deletedAt = this.cell('deletedAt');
    return readFlag(this.cell('deleted'), this.name('deleted')) || !(isNull(deletedAt) || /^[-0: ]+$/.test(deletedAt));
  }

  private readDay(): DaysRow {
    const userId = this.userId();
    const text = this.cell('date');
    const moment = this.momentOf(text);
    if (moment === null) {
      const order =
        this.dateOrder && dependsOnOrder(text)
          ? ` in the order ${this.dateOrder.toUpperCase()}, which dateFormat sets`
          : '';
      throw new RowFault(
        `${this.name('date')} is ${quoted(text)}, which is not a date${order}. Write it like 2026-02-27, or name another dateColumn.`,
      );
    }
    const state =
      this.cell('state') === ''
        ? 'checked'
        : IMPORTED_STATES.find((known) => known === this.cell('state').toLowerCase());
    if (state === undefined)
      throw new RowFault(`${quoted(this.cell('state'))} is none of the states ${IMPORTED_STATES.join(', ')}.`);

    const ownZone = readZone(this.cell('zone'));
    const zone = ownZone ?? this.options.calendar.timeZone;
    const day = this.dayOf(moment, zone);
    // An exported member may have checked in further east than they are now.
    if (state !== 'excused') this.refuseFuture(day, this.cell('state') === '' ? zone : 'Pacific/Kiritimati');
    return { userId, month: monthOf(day), state, bits: bitOf(day), zone: this.cell('state') === '' ? null : ownZone };
  }

  private dayOf(moment: Moment, zone: string): Day {
    const { calendar, timeZone = zone } = this.options;
    if ('instant' in moment) return dayAt(moment.instant, zone, calendar);
    // Databases and spreadsheets write a plain date with the time 00:00.
    if (moment.minute === undefined || (moment.minute === 0 && /date$|day$|日期/.test(nameKey(this.name('date')))))
      return moment.day;
    if (timeZone === zone) return addDays(moment.day, moment.minute < calendar.dayStartMinute ? -1 : 0);
    // Asks by the half hour, on which clocks change, so that few answers have to be worked out.
    const instant =
      WallClock.of(timeZone).firstReads(moment.day, moment.minute - (moment.minute % 30)) +
      (moment.minute % 30) * 60_000;
    return dayAt(instant, zone, calendar);
  }

  private readMonth(): DaysRow {
    const userId = this.userId();
    const month = readMonth(this.cell('month'));
    if (month === null)
      throw new RowFault(`${quoted(this.cell('month'))} is not a month. Write it like 202602 or 2026-02.`);
    const bits = readBitmap(this.cell('bitmap'), month, this.count('count', 31));
    for (const day of daysIn(month, bits).slice(-1)) this.refuseFuture(day, this.options.calendar.timeZone);
    return { userId, month, state: 'checked', bits, zone: null };
  }

  private readBalance(line: number): BalanceRow {
    // A history whose date column has a name that is not known would otherwise pass for balances.
    const { header, columns } = this.table.layout;
    const isDate = (cell: string, index: number): boolean =>
      cell.length > 5 &&
      !Object.values(columns).includes(index) &&
      DATE_ORDERS.some((order) => readMoment(cell, order) !== null);
    const dated =
      this.options.contents === undefined
        ? Array.from(this.cells, (cell: string | undefined) => cell ?? '').findIndex(isDate)
        : -1;
    if (dated >= 0) {
      throw new RowFault(
        `the column ${quoted(header[dated] ?? '')} looks like a date. Name it as dateColumn, or say contents=balances.`,
      );
    }
    return {
      userId: this.userId(),
      line,
      points: this.count('points', MAX_OPENING_BALANCE),
      zone: readZone(this.cell('zone')),
      freezes: this.count('freezes', 10_000),
      cards: this.count('cards', 1e9),
    };
  }

  private refuseFuture(day: Day, zone: string): void {
    const today = dayAt(this.options.now, zone, this.options.calendar);
    if (day <= today) return;
    throw new RowFault(
      `the day ${formatDay(day)} has not begun: today is ${formatDay(today)} in ${zone}. Check the row, dateFormat and timeZone.`,
    );
  }
}
