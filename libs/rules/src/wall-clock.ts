import { DAY_MS, MINUTE_MS, type Day } from './days';

const MAX_CACHED_INSTANTS = 4096;

/** Finds when the clocks of one time zone show a given time. */
export class WallClock {
  private static readonly byZone = new Map<string, WallClock>();
  private readonly instants = new Map<number, number>();
  private readonly format: Intl.DateTimeFormat;

  private constructor(timeZone: string) {
    this.format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  static of(zone: string): WallClock {
    let clock = WallClock.byZone.get(zone);
    if (!clock) WallClock.byZone.set(zone, (clock = new WallClock(zone)));
    return clock;
  }

  /** The first instant at which the clock reads this minute of this date, or later. */
  firstReads(day: Day, minuteOfDay: number): number {
    const minute = day * 1440 + minuteOfDay;
    let instant = this.instants.get(minute);
    if (instant === undefined) {
      if (this.instants.size >= MAX_CACHED_INSTANTS) this.instants.clear();
      this.instants.set(minute, (instant = this.search(minute * MINUTE_MS)));
    }
    return instant;
  }

  private search(wallMs: number): number {
    // Where the clock is set back, it shows a time twice, and the offset from before the change gives the first.
    const byOldOffset = wallMs - this.offsetMs(wallMs - DAY_MS);
    if (this.reads(byOldOffset) === wallMs) return byOldOffset;
    const byNewOffset = wallMs - this.offsetMs(wallMs + DAY_MS);
    if (this.reads(byNewOffset) === wallMs) return byNewOffset;

    // The clock jumps over this time, so the answer is the instant of the jump.
    let [before, after] = [byNewOffset, byOldOffset];
    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.reads(middle) >= wallMs) after = middle;
      else before = middle;
    }
    return after;
  }

  private reads(instant: number): number {
    return instant + this.offsetMs(instant);
  }

  private offsetMs(instant: number): number {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      /GMT([+-])(\d\d):(\d\d)(?::(\d\d))?/.exec(this.format.format(instant)) ?? [];
    return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
  }
}
