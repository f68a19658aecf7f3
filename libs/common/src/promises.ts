import { ignore } from './errors';

/** Stops waiting for the work after a time. The work itself goes on. */
export async function within<T>(timeoutMs: number, work: PromiseLike<T>, timedOut: () => Error): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(timedOut());
    }, timeoutMs);
  });
  try {
    return await Promise.race([work, timeout]);
  } finally {
    clearTimeout(timer);
  }
}

/** Callers that ask for the same key while its work is running share that run. */
export class SharedRuns<K, T> {
  private readonly running = new Map<K, Promise<T>>();

  run(key: K, work: () => Promise<T>): Promise<T> {
    let run = this.running.get(key);
    if (!run) this.running.set(key, (run = work().finally(() => this.running.delete(key))));
    return run;
  }
}

/**
 * Runs the work one at a time. Each caller gets a run that begins after the call, and so sees what the caller
 * wrote before it. Callers that wait together share that run.
 */
export function freshRuns<T>(work: () => Promise<T>): () => Promise<T> {
  let previous: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    if (!next) {
      next = previous.then(() => {
        next = undefined;
        return work();
      });
      previous = next.catch(ignore);
    }
    return next;
  };
}

const TICK_MS = 100;
const LONGEST_TICK_MS = 250;

/** Tells about ten times a second how long this thread has been awake since the call. A stall counts as one slow tick. */
export function tickAwake(onTick: (awakeMs: number) => void): NodeJS.Timeout {
  let [awakeMs, lastTickAt] = [0, performance.now()];
  return setInterval(() => {
    const now = performance.now();
    awakeMs += Math.min(now - lastTickAt, LONGEST_TICK_MS);
    lastTickAt = now;
    onTick(awakeMs);
  }, TICK_MS);
}

/** `within`, for judging a server: after a stall, Node runs timers before it reads the answers that came meanwhile. */
export async function withinAwake<T>(timeoutMs: number, work: PromiseLike<T>, timedOut: () => Error): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<never>((_, reject) => {
    timer = tickAwake((awakeMs) => {
      if (awakeMs >= timeoutMs) reject(timedOut());
    });
  });
  try {
    return await Promise.race([work, timeout]);
  } finally {
    clearInterval(timer);
  }
}
