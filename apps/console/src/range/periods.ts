import type { Schemas } from '@daymark/client';
import { addDays, addMonths, DAY_MS } from '../days';

export type Unit = 'day' | 'week' | 'month' | 'year';
export type Weekday = Schemas['ProgramAnswer']['weekStartsOn'];

/** Both days are included. */
export interface Range {
  readonly from: string;
  readonly to: string;
}

export interface Period<Item> extends Range {
  readonly items: Item[];
  /** Whether the range cuts it short. */
  readonly isPart: boolean;
}

const WEEKDAYS: Weekday[] = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];

export function daysIn({ from, to }: Range): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

export function monthAround(day: string): Range {
  const month = day.slice(0, 7);
  return { from: `${month}-01`, to: addDays(`${addMonths(month, 1)}-01`, -1) };
}

function periodAround(day: string, unit: Unit, weekStartsOn: Weekday): Range {
  if (unit === 'day') return { from: day, to: day };
  if (unit === 'month') return monthAround(day);
  if (unit === 'year') return { from: `${day.slice(0, 4)}-01-01`, to: `${day.slice(0, 4)}-12-31` };
  const from = addDays(day, -((new Date(day).getUTCDay() - WEEKDAYS.indexOf(weekStartsOn) + 7) % 7));
  return { from, to: addDays(from, 6) };
}

/** Groups the figures of consecutive days by the calendar. */
export function periodsOf<Item extends { day: string }>(
  days: readonly Item[],
  unit: Unit,
  weekStartsOn: Weekday,
): Period<Item>[] {
  const periods: Period<Item>[] = [];
  for (let start = 0, first = days[0]; first !== undefined; first = days[start]) {
    const whole = periodAround(first.day, unit, weekStartsOn);
    const items = days.slice(start, start + daysIn({ from: first.day, to: whole.to }));
    const to = addDays(first.day, items.length - 1);
    periods.push({ from: first.day, to, items, isPart: items.length < daysIn(whole) });
    start += items.length;
  }
  return periods;
}

export function sumOf<Item>(items: readonly Item[], count: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + count(item), 0);
}
