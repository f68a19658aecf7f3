import { isDeepStrictEqual } from 'node:util';
import { MINUTE_MS, parseDay, remember, WEEKDAYS, type Calendar, type DayRange, type RuleBook } from '@daymark/rules';
import { ProgramSettings } from './settings';

type CalendarSettings = Pick<
  ProgramSettings,
  'timeZone' | 'dayStartsAt' | 'restDays' | 'startsOn' | 'endsOn' | 'points'
>;

/** The calendar's former editions, oldest first, each with the instant on the program's clock at which it ended. */
export type CalendarHistory = readonly (CalendarSettings & { readonly until: number })[];

/** An excuse for everyone. It stands in the editions from `addedIn` up to `withdrawnIn`, which is not included. */
export interface ProgramExcuse extends DayRange {
  readonly id: string;
  readonly reason: string;
  readonly note?: string;
  readonly at: number;
  readonly by: string;
  readonly addedIn: number;
  readonly withdrawnIn?: number;
}

export function minuteOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

function calendarSettingsOf({
  timeZone,
  dayStartsAt,
  restDays,
  startsOn,
  endsOn,
  points,
}: CalendarSettings): CalendarSettings {
  return {
    timeZone,
    dayStartsAt,
    restDays: WEEKDAYS.filter((name) => restDays.includes(name)),
    startsOn,
    endsOn,
    points,
  };
}

export const timeOf = remember((minute: number): string => new Date(minute * MINUTE_MS).toISOString().slice(11, 16));

export function changesCalendar(was: CalendarSettings, now: CalendarSettings): boolean {
  return !isDeepStrictEqual(calendarSettingsOf(was), calendarSettingsOf(now));
}

/** The history once the edition with these settings has ended. */
export function endEdition(history: CalendarHistory, settings: CalendarSettings, at: number): CalendarHistory {
  // Another replica's clock may have been ahead.
  return [...history, { ...calendarSettingsOf(settings), until: Math.max(at, history.at(-1)?.until ?? at) }];
}

/** The history once these settings have replaced those. It stays the same if the calendar does. */
export function historyAfter(
  history: CalendarHistory,
  was: CalendarSettings,
  now: CalendarSettings,
  at: number,
): CalendarHistory {
  return changesCalendar(was, now) ? endEdition(history, was, at) : history;
}

/** The rules that have no history. */
export type Timeless = Omit<RuleBook, Exclude<keyof Calendar, 'streakBy' | 'weekStart'>>;

/** The latest edition, linked to the former ones. */
export function withCalendar(
  terms: Timeless,
  settings: CalendarSettings,
  history: CalendarHistory,
  excuses: readonly ProgramExcuse[],
): RuleBook {
  const next = (former: RuleBook | null, own: CalendarSettings, edition: number): RuleBook => ({
    timeZone: own.timeZone,
    dayStartMinute: minuteOf(own.dayStartsAt),
    restDays: WEEKDAYS.flatMap((name, index) => (own.restDays.includes(name) ? index : [])),
    startsOn: own.startsOn === null ? null : parseDay(own.startsOn),
    endsOn: own.endsOn === null ? null : parseDay(own.endsOn),
    excuses: excuses.filter(({ addedIn, withdrawnIn = Infinity }) => addedIn <= edition && edition < withdrawnIn),
    expire: own.points.expire,
    edition,
    since: history[edition - 1]?.until ?? 0,
    former,
    // Last, since a literal that begins with a spread gets a shape of its own, and many shapes slow every rule down.
    ...terms,
  });
  return next(history.reduce<RuleBook | null>(next, null), settings, history.length);
}
