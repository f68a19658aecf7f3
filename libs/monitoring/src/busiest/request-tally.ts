import { HeavyHitters } from './heavy-hitters';

const SAMPLES_PER_SECOND = 400;
const KEYS_PER_SLICE = 1024;
const SLICE_SECONDS = 10;
const PAST_SLICES = 6;

/** Counts the last 60 to 70 seconds of requests: all of them while they are few, and a sample under load. */
export class RequestTally {
  private current = new HeavyHitters(KEYS_PER_SLICE);
  private past: HeavyHitters[] = [];
  private seconds = 0;
  private requestsThisSecond = 0;
  /** How many requests one sample stands for. */
  private stride = 1;
  private untilSample = 1;

  constructor(private readonly random: () => number = Math.random) {}

  /** Call it once for each request. If it is true, `add` that request. */
  takesSample(): boolean {
    this.requestsThisSecond++;
    if (--this.untilSample > 0) return false;
    this.drawGap();
    return true;
  }

  add(key: string): void {
    this.current.add(key, this.stride);
  }

  endSecond(): void {
    this.stride = Math.max(1, Math.ceil(this.requestsThisSecond / SAMPLES_PER_SECOND));
    this.requestsThisSecond = 0;
    this.drawGap();
    if (++this.seconds % SLICE_SECONDS !== 0) return;
    this.past = [...this.past, this.current].slice(-PAST_SLICES);
    this.current = new HeavyHitters(KEYS_PER_SLICE);
  }

  top(limit: number): [key: string, requests: number][] {
    const totals = new Map<string, number>();
    for (const { counts } of [...this.past, this.current]) {
      for (const [key, count] of counts) totals.set(key, (totals.get(key) ?? 0) + count);
    }
    return [...totals].sort(([, a], [, b]) => b - a).slice(0, limit);
  }

  /** The gaps average the stride. Even ones could fall in step with a client's loop. */
  private drawGap(): void {
    this.untilSample = 1 + Math.floor(this.random() * (2 * this.stride - 1));
  }
}
