import { isDeepStrictEqual } from 'node:util';
import { parseDay, WEEKDAYS, type Calendar } from '@daymark/rules';
import type { ProgramSettings } from './settings';

type CalendarSettings = Pick<ProgramSettings, 'timeZone' | 'dayStartsAt' | 'restDays' | 'startsOn' | 'endsOn'>;

/** The calendar's former editions, oldest first, each with the instant on the program's clock at which it ended. */
export type CalendarHistory = readonly (CalendarSettings & { readonly until: number })[];

export function minuteOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

function calendarSettingsOf({ timeZone, dayStartsAt, restDays, startsOn, endsOn }: CalendarSettings): CalendarSettings {
  return { timeZone, dayStartsAt, restDays: WEEKDAYS.filter((name) => restDays.includes(name)), startsOn, endsOn };
}

export function changesCalendar(was: CalendarSettings, now: CalendarSettings): boolean {
  return !isDeepStrictEqual(calendarSettingsOf(was), calendarSettingsOf(now));
}

/** The history once these settings have replaced those. It stays the same if the calendar does. */
export function historyAfter(
  history: CalendarHistory,
  was: CalendarSettings,
  now: CalendarSettings,
  at: number,
): CalendarHistory {
  if (!changesCalendar(was, now)) return history;
  // Another replica's clock may have been ahead.
  return [...history, { ...calendarSettingsOf(was), until: Math.max(at, history.at(-1)?.until ?? at) }];
}

export function toCalendar(settings: CalendarSettings, history: CalendarHistory): Calendar {
  const next = (former: Calendar | null, terms: CalendarSettings, edition: number): Calendar => ({
    timeZone: terms.timeZone,
    dayStartMinute: minuteOf(terms.dayStartsAt),
    restDays: WEEKDAYS.flatMap((name, index) => (terms.restDays.includes(name) ? index : [])),
    startsOn: terms.startsOn === null ? null : parseDay(terms.startsOn),
    endsOn: terms.endsOn === null ? null : parseDay(terms.endsOn),
    edition,
    since: history[edition - 1]?.until ?? 0,
    former,
  });
  return next(history.reduce<Calendar | null>(next, null), settings, history.length);
}
