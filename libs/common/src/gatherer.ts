import { Unavailable } from './errors';

export interface GathererLimits {
  /** How many items one run of the work gets. */
  readonly perRun: number;
  /** How many may wait under one key. Any more fail with `Unavailable`. */
  readonly waiting: number;
  /** How long a run may wait for the last one's callers to come again, and never over half of what that took. */
  readonly lingerMs?: number;
}

interface Waiter<Item, Result> {
  readonly isBulk: boolean;
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Has concurrent callers share runs of some work. Each key has one run at a time, which takes the items that came
 * before it began. A lone caller waits for no timer, and the slower the work is, the more items a run has.
 */
export class Gatherer<Key, Item, Result> {
  private readonly queues = new Map<Key, Waiter<Item, Result>[]>();
  /** Tells a run that lingers of each new item. */
  private readonly onAdded = new Map<Key, () => void>();

  /** `work` gives a result for each item, in the same order. If it fails, all the callers of that run do. */
  constructor(
    private readonly work: (items: [Item, ...Item[]]) => Promise<readonly Result[]>,
    private readonly limits: GathererLimits,
  ) {}

  /** Items of a bulk let the others go first, but keep a share of each run. */
  add(key: Key, item: Item, isBulk = false): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(key) ?? this.open(key);
      // Bulks cannot fill the last fifth of the queue.
      if (queue.length >= this.limits.waiting * (isBulk ? 0.8 : 1))
        reject(new Unavailable('Too many requests are waiting.'));
      else queue.push({ item, isBulk, resolve, reject });
      this.onAdded.get(key)?.();
    });
  }

  private open(key: Key): Waiter<Item, Result>[] {
    const queue: Waiter<Item, Result>[] = [];
    this.queues.set(key, queue);
    setImmediate(() => void this.drain(key, queue));
    return queue;
  }

  private async drain(key: Key, queue: Waiter<Item, Result>[]): Promise<void> {
    while (queue.length > 0) {
      const [waiters, startedAt] = [this.take(queue), performance.now()];
      try {
        const results = await this.work(waiters.map(({ item }) => item) as [Item, ...Item[]]);
        for (const [index, { resolve }] of waiters.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of waiters) reject(error);
      }
      if (waiters.length > 1 || queue.length > 0)
        await this.linger(key, queue, queue.length + waiters.length, performance.now() - startedAt);
    }
    this.queues.delete(key);
  }

  private take(queue: Waiter<Item, Result>[]): Waiter<Item, Result>[] {
    const { perRun } = this.limits;
    if (queue.length <= perRun) return queue.splice(0);
    const [bulk, single] = [queue.filter(({ isBulk }) => isBulk), queue.filter(({ isBulk }) => !isBulk)];
    const taken = single.splice(0, perRun - Math.min(bulk.length, Math.floor(perRun / 4)));
    taken.push(...bulk.splice(0, perRun - taken.length));
    queue.splice(0, Infinity, ...single, ...bulk);
    return taken;
  }

  private async linger(key: Key, queue: readonly unknown[], expected: number, runMs: number): Promise<void> {
    const { lingerMs = 0, perRun } = this.limits;
    const hasEnough = (): boolean => queue.length >= Math.min(expected, perRun);
    if (lingerMs === 0 || hasEnough()) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      timer = setTimeout(resolve, Math.min(lingerMs, runMs / 2));
      // Not at once, so that the rest of a bulk joins the run.
      this.onAdded.set(key, () => hasEnough() && setImmediate(resolve));
    });
    clearTimeout(timer);
    this.onAdded.delete(key);
  }
}
