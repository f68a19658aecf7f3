import { remember } from '../remember';
import { DAY_MS, MINUTE_MS, type Day } from './days';
import { offsetsOf } from './zone-rules';

/** Finds when the clocks of one time zone show a given time. */
export class WallClock {
  static readonly of = remember((zone: string) => new WallClock(zone));
  private readonly instantOf = remember((minute: number) => this.search(minute * MINUTE_MS));
  private readonly offsetMs: (instant: number) => number;

  private constructor(zone: string) {
    this.offsetMs = offsetsOf(zone);
  }

  /** The first instant at which the clock reads this minute of this date, or later. */
  firstReads(day: Day, minuteOfDay: number): number {
    return this.instantOf(day * 1440 + minuteOfDay);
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
}
