import { Unavailable } from './errors';

export interface GathererLimits {
  /** How many items one run of the work gets. */
  readonly perRun: number;
  /** How many may wait under one key. Any more fail with `Unavailable`. */
  readonly waiting: number;
}

interface Waiter<Item, Result> {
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

  /** `work` gives a result for each item, in the same order. If it fails, all the callers of that run do. */
  constructor(
    private readonly work: (items: [Item, ...Item[]]) => Promise<readonly Result[]>,
    private readonly limits: GathererLimits,
  ) {}

  add(key: Key, item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const queue = this.queues.get(key) ?? this.open(key);
      if (queue.length >= this.limits.waiting) reject(new Unavailable('Too many requests are waiting.'));
      else queue.push({ item, resolve, reject });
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
      const waiters = queue.splice(0, this.limits.perRun);
      try {
        const results = await this.work(waiters.map(({ item }) => item) as [Item, ...Item[]]);
        for (const [index, { resolve }] of waiters.entries()) resolve(results[index] as Result);
      } catch (error) {
        for (const { reject } of waiters) reject(error);
      }
    }
    this.queues.delete(key);
  }
}
