import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable } from '@daymark/common';

/** The main thread serves requests. The worker does the bulk work, with connections of its own. */
export type Place = 'main' | 'worker' | 'both';

export type Work<I, R> = (input: I, stopping: AbortSignal) => R;
export type Stream<I = unknown, O = unknown> = Work<I, AsyncIterable<O>>;

/**
 * Both threads build the same providers, so work that a constructor offers here is known to both by its name. Its
 * input and output must be plain data. This class stands for a thread that calls no other.
 */
export class Threads {
  readonly offers = new Map<string, Stream<never>>();

  /** `shared` is the same memory on both threads. */
  constructor(
    readonly here: Place = 'both',
    protected readonly shared: Uint8Array = new Uint8Array(new SharedArrayBuffer(2)),
  ) {}

  /** Whether this process's journal or the shared queue has check-ins that may not count yet. True until both are read. */
  get awaitsReplay(): boolean {
    return Atomics.load(this.shared, 0) === 0;
  }

  set awaitsReplay(isAwaited: boolean) {
    Atomics.store(this.shared, 0, isAwaited ? 0 : 1);
  }

  /** The share of the last moments in which the main thread was busy, from 0 to 1. */
  get requestLoad(): number {
    return Atomics.load(this.shared, 1) / 100;
  }

  set requestLoad(share: number) {
    Atomics.store(this.shared, 1, Math.round(share * 100));
  }

  /** Rests after bulk work, the longer the busier requests keep the replica: at most `factor` times as long as it took. */
  async restAfter(startedAt: number, factor: number, signal: AbortSignal): Promise<void> {
    await sleep(factor * this.requestLoad * (performance.now() - startedAt), undefined, { signal });
  }

  runs(place: Place): boolean {
    return this.here === 'both' || place === 'both' || place === this.here;
  }

  /** Gives a function that does the work on the worker, no faster than its caller takes the output. */
  streamOnWorker<I, O>(name: string, work: Stream<I, O>): Stream<I, O> {
    this.offers.set(name, work);
    return work;
  }

  onWorker<I, O>(name: string, work: Work<I, O | Promise<O>>): Work<I, Promise<O>> {
    const stream = this.streamOnWorker<I, O>(name, async function* (input, stopping) {
      yield await work(input, stopping);
    });
    return async (input, stopping) => {
      for await (const output of stream(input, stopping)) return output;
      throw new Error(`"${name}" gave no answer`);
    };
  }

  /** Gives a function that does the work on each thread that is running, and joins the lists. */
  onEach<O>(name: string, work: () => O[] | Promise<O[]>): () => Promise<O[]> {
    const there = this.onWorker(name, work);
    const unlessEnded = (error: Error): O[] | Promise<O[]> =>
      error instanceof Unavailable ? [] : Promise.reject(error);
    return async () => {
      const asked = this.runs('worker') ? [] : there(null, new AbortController().signal).catch(unlessEnded);
      const [own, others] = await Promise.all([work(), asked]);
      return [...own, ...others];
    };
  }
}
