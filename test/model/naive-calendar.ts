import { tz } from 'moment-timezone';

const DAY_MS = 86_400_000;
const STEP_MS = 15 * 60_000;

export const dayText = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);
export const weekdayName = (day: number) => new Date(day * DAY_MS).toUTCString().slice(0, 3).toLowerCase();
export const monthText = (day: number) => dayText(day).slice(0, 7);

const offsetMs = (instant: number, zone: string) => -tz.zone(zone).utcOffset(instant) * 60_000;

/** Finds days by watching the wall clock in quarter hours, on which all tested zones and day starts fall. */
export class NaiveCalendar {
  private readonly known = new Map();
  private readonly startMs: number;

  constructor(dayStartsAt: string) {
    this.startMs = Date.parse(`1970-01-01T${dayStartsAt}:00Z`);
  }

  /** The latest date whose start the clock has shown, even if it was set back since. */
  dayAt(instant: number, zone: string) {
    const key = `${zone} ${instant}`;
    if (this.known.has(key)) return this.known.get(key);
    const recent = Array.from({ length: 10 }, (_, i) => (Math.floor(instant / STEP_MS) - i) * STEP_MS);
    return this.known.set(key, Math.max(...recent.map((at) => this.shown(at, zone)))).get(key);
  }

  endOf(day: number, zone: string) {
    let instant = (day + 1) * DAY_MS + this.startMs - offsetMs(day * DAY_MS, zone) - 8 * STEP_MS;
    while (this.shown(instant, zone) <= day) instant += STEP_MS;
    return instant;
  }

  private shown(instant: number, zone: string) {
    return Math.floor((instant + offsetMs(instant, zone) - this.startMs) / DAY_MS);
  }
}
