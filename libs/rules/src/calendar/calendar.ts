import { addDays, addMonths, DAY_MS, monthOf, type Day, type DayRange, type Month } from './days';
import { WallClock } from './wall-clock';

export type Period = 'day' | 'week' | 'month';

/** What the passing of time does in a program. A change to it makes a new edition. */
export interface Calendar {
  readonly timeZone: string;
  readonly dayStartMinute: number;
  /** 0 is Monday. Never all seven. */
  readonly restDays: readonly number[];
  readonly startsOn: Day | null;
  readonly endsOn: Day | null;
  /** What a streak counts: periods in a row that have so many counted days. */
  readonly streakBy: { readonly period: Period; readonly days: number };
  /** 0 is Monday. */
  readonly weekStart: number;
  /** The excuses for everyone. */
  readonly excuses: readonly DayRange[];
  /** Points can be used through the end of the `after`-th month or year after their own. */
  readonly expire: { readonly endOf: 'month' | 'year'; readonly after: number } | null;
  /** Counted from 0. */
  readonly edition: number;
  /** The instant from which this edition holds, and the edition that held until then. */
  readonly since: number;
  readonly former: this | null;
}

/** A member's own zone, or null for the program's, whichever that is at the time. */
export type Zone = string | null;

/** No clock runs further behind UTC. */
const WESTMOST_ZONE = 'Etc/GMT+12';
/** Zones and starts of day move a date by less than this. */
const DATE_SPREAD_DAYS = 3;

/** Whether the day lies so long after the edition began that no former one bears on it, in any zone. */
export function isClearOfFormer(day: Day, { former, since }: Calendar): boolean {
  return former === null || day > since / DAY_MS + DATE_SPREAD_DAYS;
}

/** A day that had begun when the calendar changed keeps its start, and no other begins before the change. */
export function startOf(day: Day, zone: Zone, calendar: Calendar): number {
  const { former, since } = calendar;
  const start = WallClock.of(zone ?? calendar.timeZone).firstReads(day, calendar.dayStartMinute);
  if (former === null || isClearOfFormer(day, calendar)) return start;
  const formerStart = startOf(day, zone, former);
  return formerStart <= since ? formerStart : Math.max(start, since);
}

export function endOf(day: Day, zone: Zone, calendar: Calendar): number {
  return startOf(addDays(day, 1), zone, calendar);
}

/** When a time of day comes within a day. A time before the day's start belongs to its small hours. */
export function timeWithin(day: Day, minuteOfDay: number, zone: Zone, calendar: Calendar): number {
  const date = minuteOfDay < calendar.dayStartMinute ? addDays(day, 1) : day;
  return WallClock.of(zone ?? calendar.timeZone).firstReads(date, minuteOfDay);
}

export function dayAt(instant: number, zone: Zone, calendar: Calendar): Day {
  let day = (Math.floor(instant / DAY_MS) + 1) as Day;
  while (startOf(day, zone, calendar) > instant) day = addDays(day, -1);
  return day;
}

export function isWithinProgram(day: Day, { startsOn, endsOn }: Calendar): boolean {
  return (startsOn === null || day >= startsOn) && (endsOn === null || day <= endsOn);
}

/** The latest month that has ended in every zone. */
export function lastClosedMonth(now: number, calendar: Calendar): Month {
  return addMonths(monthOf(dayAt(now, WESTMOST_ZONE, calendar)), -1);
}
