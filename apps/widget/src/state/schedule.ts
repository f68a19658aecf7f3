import { isPassing, pauseAfter } from '../service/faults';
import type { Snapshot } from '../service/snapshot';

const QUEUED_POLL_MS = 5000;
const PARTIAL_POLL_MS = 30_000;

type Deadline = () => boolean;

/** The device's date may be set back, and its other clock may stand still while it sleeps, so either one will do. */
function after(ms: number): Deadline {
  const [byDate, byUptime] = [Date.now() + ms, performance.now() + ms];
  return () => Date.now() >= byDate || performance.now() >= byUptime;
}

/** When to load again. It measures only spans on the device, whose clock may be wrong by any amount. */
export class Schedule {
  isDue = after(Infinity);
  isDayOver = after(Infinity);
  willRetry = false;
  private failures = 0;

  loaded(snapshot: Snapshot, serviceTime: number, waitsFor: { queue: boolean; answer: boolean }): void {
    // A sandbox's day does not end by itself.
    const leftMs = snapshot.program.clock === null ? Date.parse(snapshot.member.nextDayAt) - serviceTime : Infinity;
    const pollMs = waitsFor.queue ? QUEUED_POLL_MS : snapshot.isPartial ? PARTIAL_POLL_MS : Infinity;
    this.isDayOver = after(leftMs);
    // With no time left, the day ended during the load, or a proxy's clock is ahead.
    this.isDue = after(Math.min(leftMs > 0 ? leftMs : pauseAfter(this.failures++), pollMs));
    if (leftMs > 0 && !waitsFor.answer) this.failures = 0;
  }

  failed(error: unknown): void {
    this.willRetry = isPassing(error);
    this.isDue = after(this.willRetry ? pauseAfter(this.failures++, error) : Infinity);
  }
}
