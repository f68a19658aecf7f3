import { addDays, addMonths, DAY_MS, monthOf, type Day, type Month } from './days';
import { WallClock } from './wall-clock';

/** The part of a program's settings that cuts time into days. */
export interface Calendar {
  readonly timeZone: string;
  readonly dayStartMinute: number;
  /** 0 is Monday. Never all seven. */
  readonly restDays: readonly number[];
  readonly startsOn: Day | null;
  readonly endsOn: Day | null;
}

/** No clock runs further behind UTC. */
const WESTMOST_ZONE = 'Etc/GMT+12';

export function startOf(day: Day, zone: string, calendar: Calendar): number {
  return WallClock.of(zone).firstReads(day, calendar.dayStartMinute);
}

export function endOf(day: Day, zone: string, calendar: Calendar): number {
  return startOf(addDays(day, 1), zone, calendar);
}

/** When a time of day comes within a day. A time before the day's start belongs to its small hours. */
export function timeWithin(day: Day, minuteOfDay: number, zone: string, calendar: Calendar): number {
  return WallClock.of(zone).firstReads(minuteOfDay < calendar.dayStartMinute ? addDays(day, 1) : day, minuteOfDay);
}

export function dayAt(instant: number, zone: string, calendar: Calendar): Day {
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
