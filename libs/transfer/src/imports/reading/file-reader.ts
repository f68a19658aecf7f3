import {
  addDays,
  dayAt,
  daysIn,
  formatDay,
  remember,
  WallClock,
  type Calendar,
  type Day,
  type UserId,
} from '@daymark/rules';
import {
  isNull,
  isUnsetDate,
  readBitmap,
  readCount,
  readFlag,
  readLots,
  readReminder,
  readUserId,
  readZone,
  TOTAL_ROW,
} from './cells';
import { HINTS, nameKey } from './column-names';
import type { Field } from './columns';
import { findDateOrder } from './date-order';
import { dependsOnOrder, looksLikeDate, readMoment, readMonth, type DateOrder, type Moment } from './dates';
import { IMPORTED_STATES, StatusReader, type ImportedState, type StatusOptions } from './day-status';
import { quoted, RowFault } from './import-fault';
import type { Layout } from './layout';
import type { ReadRow, Skipped, Statement, Totals } from './rows';
import type { Row, Table } from './table';

export interface ReadingOptions extends StatusOptions {
  readonly calendar: Calendar;
  readonly now: number;
  /** The zone of times that have no offset. */
  readonly timeZone?: string;
  readonly dateOrder?: DateOrder;
  readonly contents?: string;
}

const MAX_OPENING_BALANCE = 1e15;
/** Over 27 years. */
const MAX_COUNTED_DAYS = 10_000;
const NOT_CHECKED_IN: Skipped = { kind: 'skipped', reason: 'not_checked_in' };

/** Turns each of a table's rows into what it says, or into the reason why that is not certain. */
export class FileReader {
  private dateOrder: DateOrder | undefined;
  private cells: readonly string[] = [];
  private readonly momentOf = remember((text: string) => readMoment(text, this.dateOrder));
  private readonly statuses: StatusReader;

  constructor(
    private readonly table: Table,
    private readonly layout: Layout,
    private readonly options: ReadingOptions,
  ) {
    this.dateOrder = options.dateOrder;
    this.statuses = new StatusReader(table.header, layout, options);
  }

  async *rows(): AsyncIterable<ReadRow> {
    for await (const row of this.table.rows()) {
      this.cells = row.cells;
      if (this.dateOrder === undefined && dependsOnOrder(this.cell('date')))
        this.dateOrder = await findDateOrder(this.table, this.layout.columns.date ?? 0);
      yield this.readRow(row);
    }
  }

  private readRow({ line, fault }: Row): ReadRow {
    if (fault) return { kind: 'bad', fault: fault.at(line) };
    try {
      return { line, ...this.readCells() };
    } catch (error) {
      if (error instanceof RowFault) return { kind: 'bad', fault: error.at(line) };
      throw error;
    }
  }

  private readCells(): Statement | Skipped {
    if (readFlag(this.cell('deleted'), this.name('deleted')) || !isUnsetDate(this.cell('deletedAt')))
      return { kind: 'skipped', reason: 'deleted' };
    const status = this.statuses.read(this.cells);
    switch (this.layout.kind) {
      case 'days':
        return status === 'missed' ? NOT_CHECKED_IN : this.readDay(status);
      case 'months':
        return status === 'missed' ? NOT_CHECKED_IN : this.readMonth();
      case 'streaks':
        if (status === 'checked') return this.readStreak();
        throw new RowFault(
          'unclear_layout',
          "the row has a streak, but is not marked as a plain check-in. Say contents=days, or contents=streaks if the date is the user's last check-in.",
          { column: this.name('date'), other: 'streaks' },
        );
      case 'balances':
        return this.readBalance();
    }
  }

  private cell(field: Field): string {
    return this.cells[this.layout.columns[field] ?? -1] ?? '';
  }

  private name(field: Field): string {
    return this.table.header.names[this.layout.columns[field] ?? -1] ?? field;
  }

  private count(field: Field, max: number): number | null {
    return readCount(this.cell(field), this.name(field), max, this.table.separator);
  }

  private userId(): UserId {
    const [value, isFromSpreadsheet] = [this.cell('user'), this.table.separator !== null];
    // Elsewhere such a row has no date.
    if (isFromSpreadsheet && this.layout.kind === 'balances' && TOTAL_ROW.test(value)) {
      const message = `${quoted(value)} looks like a row of sums. Remove it. If it is a real id, write ' before it.`;
      throw new RowFault('total_row', message, { value });
    }
    return readUserId(value, isFromSpreadsheet);
  }

  private totals(): Totals {
    return { total: this.count('total', MAX_COUNTED_DAYS), longest: this.count('longest', MAX_COUNTED_DAYS) };
  }

  private readDay(marked: ImportedState): Statement {
    const userId = this.userId();
    const isExported = this.cell('state') !== '';
    const state = isExported ? this.exportedState() : marked;
    const ownZone = readZone(this.cell('zone'));
    const dayZone = ownZone ?? this.options.calendar.timeZone;
    const day = this.day('date', dayZone);
    const zone = isExported ? ownZone : null;
    if (!isNull(this.cell('through'))) {
      const to = this.day('through', dayZone);
      if (state === 'excused' && to >= day) return { kind: 'excuse', userId, from: day, to, zone };
      throw new RowFault('invalid_range', `${this.name('through')} needs an excused day that is not after it.`, {
        column: this.name('through'),
      });
    }
    // An exported member may have checked in further east than they are now.
    if (state !== 'excused') this.refuseFuture(day, isExported ? 'Pacific/Kiritimati' : dayZone);
    return { kind: 'day', userId, day, state, zone };
  }

  private exportedState(): ImportedState {
    const [column, value] = [this.name('state'), this.cell('state')];
    const state = IMPORTED_STATES.find((known) => known === value.toLowerCase());
    if (state !== undefined) return state;
    throw new RowFault('unclear_status', `${quoted(value)} is none of the states ${IMPORTED_STATES.join(', ')}.`, {
      column,
      value,
    });
  }

  private day(field: Field, zone: string): Day {
    const [column, value] = [this.name(field), this.cell(field)];
    const moment = this.momentOf(value);
    if (moment !== null) return this.dayOf(moment, zone);
    const order =
      this.dateOrder && dependsOnOrder(value)
        ? ` in the order ${this.dateOrder.toUpperCase()}, which dateFormat sets`
        : '';
    throw new RowFault(
      'invalid_date',
      `${quoted(column)} is ${quoted(value)}, which is not a date${order}. Write it like 2026-02-27, or name another dateColumn.`,
      { column, value, ...(order && { order: this.dateOrder }) },
    );
  }

  private dayOf(moment: Moment, zone: string): Day {
    const { calendar, timeZone = zone } = this.options;
    if ('instant' in moment) return dayAt(moment.instant, zone, calendar);
    // Databases and spreadsheets write a plain date with the time 00:00.
    if (moment.minute === undefined || (moment.minute === 0 && /date$|day$|日期/.test(nameKey(this.name('date')))))
      return moment.day;
    if (timeZone === zone && calendar.former === null)
      return addDays(moment.day, moment.minute < calendar.dayStartMinute ? -1 : 0);
    // Asks by the half hour, on which clocks change, so that few answers have to be worked out.
    const instant =
      WallClock.of(timeZone).firstReads(moment.day, moment.minute - (moment.minute % 30)) +
      (moment.minute % 30) * 60_000;
    return dayAt(instant, zone, calendar);
  }

  private readMonth(): Statement {
    const [userId, value] = [this.userId(), this.cell('month')];
    const month = readMonth(value);
    if (month === null)
      throw new RowFault('invalid_month', `${quoted(value)} is not a month. Write it like 202602 or 2026-02.`, {
        value,
      });
    const bits = readBitmap(this.cell('bitmap'), month, this.count('count', 31));
    for (const day of daysIn(month, bits).slice(-1)) this.refuseFuture(day, this.options.calendar.timeZone);
    return { kind: 'month', userId, month, bits };
  }

  private readStreak(): Statement | Skipped {
    const [userId, totals] = [this.userId(), this.totals()];
    const streak = this.count('streak', MAX_COUNTED_DAYS) ?? 0;
    if (streak === 0 && (totals.total === 0 || isUnsetDate(this.cell('date'))))
      return totals.total || totals.longest
        ? { kind: 'streak', userId, lastDay: null, streak, ...totals }
        : NOT_CHECKED_IN;

    if (isNull(this.cell('streak')))
      throw new RowFault(
        'missing_streak',
        'the row has a last day but no streak. Write 0 for a streak that has ended.',
      );

    const { timeZone } = this.options.calendar;
    const lastDay = this.day('date', timeZone);
    this.refuseFuture(lastDay, timeZone);
    if (streak > Math.min(totals.total ?? Infinity, lastDay + 1)) {
      throw new RowFault(
        'impossible_streak',
        `a streak of ${streak} is more than the total or the date allows. Mend the row, or check streakColumn and totalColumn.`,
        { streak },
      );
    }
    // A system that resets a broken streak to 0 still tells the day of the last check-in.
    return { kind: 'streak', userId, lastDay, streak: Math.max(streak, 1), ...totals };
  }

  private readBalance(): Statement {
    if (this.options.contents === undefined) this.refuseUnreadDate();
    return {
      kind: 'balance',
      userId: this.userId(),
      points: this.count('points', MAX_OPENING_BALANCE),
      zone: readZone(this.cell('zone')),
      freezes: this.count('freezes', 10_000),
      cards: this.count('cards', 1e9),
      lots: readLots(this.cell('expiries'), this.name('expiries')),
      blocked: readFlag(this.cell('blocked'), this.name('blocked')) || undefined,
      reminder: readReminder(this.cell('reminder'), this.name('reminder')),
      ...this.totals(),
    };
  }

  /** A history whose date column has a name that is not known would otherwise pass for balances. */
  private refuseUnreadDate(): void {
    const { names, keys } = this.table.header;
    for (const index of this.layout.ignored) {
      const [column = '', key = '', cell = ''] = [names[index], keys[index], this.cells[index]];
      if (key === '' || cell.length <= 5 || HINTS.accountDate.test(key) || !looksLikeDate(cell)) continue;
      throw new RowFault(
        'unread_date',
        `the column ${quoted(column)} looks like a date. Name it as dateColumn, or say contents=balances.`,
        { column },
      );
    }
  }

  private refuseFuture(day: Day, zone: string): void {
    const today = dayAt(this.options.now, zone, this.options.calendar);
    if (day <= today) return;
    const params = { day: formatDay(day), today: formatDay(today), zone };
    throw new RowFault(
      'future_day',
      `the day ${params.day} has not begun: today is ${params.today} in ${zone}. Check the row, dateFormat and timeZone.`,
      params,
    );
  }
}
