import { Clock } from '@daymark/common';
import type { FeedEvent } from '../feed/event';
import { afterAttempt, pauseAskedBy, type Attempt, type Delivery } from './delivery';
import type { Webhook } from './webhook.repository';

/** The window begins here. It grows by one with each success, and halves with each failure. */
const FIRST_WINDOW = 16;
/** So many windows wait in memory, which keeps the requests going while MySQL is asked for more. */
const WINDOWS_AHEAD = 4;
const MAX_WAITING = 5000;

export interface Parcel {
  readonly delivery: Delivery;
  readonly event: FeedEvent;
}

export type Post = (webhook: Webhook, events: readonly FeedEvent[]) => Promise<Attempt & { retryAfter?: string }>;

/** One replica's requests to one receiver. A request that ends starts the next, without waiting for MySQL. */
export class Flight {
  /** What is not stored yet, in the order in which it ended. */
  readonly results: Delivery[] = [];
  pausedUntil = 0;
  private waiting: (Parcel & { readonly since: number })[] = [];
  private readonly requests = new Map<readonly Parcel[], Promise<void>>();
  private window = FIRST_WINDOW;

  constructor(
    public webhook: Webhook,
    private readonly post: Post,
    private readonly clock: Clock,
    private readonly stopping: AbortSignal,
  ) {}

  /** How many more deliveries it can use. */
  get room(): number {
    const wanted = Math.min(this.slots * this.webhook.batchSize * WINDOWS_AHEAD, MAX_WAITING);
    return this.isPaused ? 0 : wanted - this.waiting.length;
  }

  get isPaused(): boolean {
    return this.stopping.aborted || Math.max(this.pausedUntil, this.webhook.pausedUntil) > this.clock.now();
  }

  /** The numbers of the events that wait or are on their way. */
  get held(): number[] {
    return [...this.waiting, ...[...this.requests.keys()].flat()].map(({ event }) => event.number);
  }

  private get slots(): number {
    return Math.min(this.window, this.webhook.maxInFlight);
  }

  add(parcels: readonly Parcel[]): void {
    const since = performance.now();
    this.waiting.push(...parcels.map((parcel) => ({ ...parcel, since })));
    this.fill();
  }

  /** Gives up those that have waited for longer, or all during a pause. Returns their numbers. */
  dropWaiting(longerThanMs: number): number[] {
    const limit = this.isPaused ? Infinity : performance.now() - longerThanMs;
    const dropped = this.waiting.filter(({ since }) => since <= limit);
    this.waiting = this.waiting.slice(dropped.length);
    return dropped.map(({ event }) => event.number);
  }

  /** Resolves when the requests that are on their way now have ended. */
  landed(): Promise<unknown> {
    return Promise.all(this.requests.values());
  }

  private fill(): void {
    while (this.waiting.length > 0 && this.requests.size < this.slots && !this.isPaused) {
      const parcels = this.waiting.splice(0, this.webhook.batchSize);
      this.requests.set(parcels, this.send(parcels));
    }
  }

  private async send(parcels: readonly Parcel[]): Promise<void> {
    const { retryAfter, ...attempt } = await this.post(
      this.webhook,
      parcels.map(({ event }) => event),
    );
    const now = this.clock.now();
    this.requests.delete(parcels);
    // A request that the shutdown has cut off was no attempt.
    const isCutOff = this.stopping.aborted && attempt.status === null;
    const results = parcels.map(({ delivery }) => (isCutOff ? delivery : afterAttempt(delivery, attempt, now)));
    this.results.push(...results);
    this.pausedUntil = Math.max(this.pausedUntil, pauseAskedBy(attempt.status, retryAfter, now));
    this.window = results[0]?.state === 'succeeded' ? this.slots + 1 : Math.max(FIRST_WINDOW, this.slots >> 1);
    this.fill();
  }
}
