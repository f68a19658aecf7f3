import { setTimeout as sleep } from 'node:timers/promises';
import { ignore } from '@daymark/common';

const PAUSE_AFTER_FAILURE_MS = 1000;
/** A failure that no retry has followed for this long was of work that has gone. */
const FAILURE_LASTS_MS = 5000;

/** The work that a task starts, one run for each key, none waiting for another. */
export class KeyedTasks<K> {
  private readonly running = new Map<K, Promise<unknown>>();
  private failure: { readonly key: K; readonly error: unknown; readonly until: number } | undefined;

  /** Does nothing while the key's work is running. */
  start(key: K, signal: AbortSignal, work: () => Promise<void>): void {
    if (this.running.has(key)) return;
    const run = work().then(
      () => {
        if (this.failure?.key === key) this.failure = undefined;
      },
      (error: unknown) => {
        this.failure = { key, error, until: performance.now() + FAILURE_LASTS_MS };
        return sleep(PAUSE_AFTER_FAILURE_MS, undefined, { signal }).catch(ignore);
      },
    );
    this.running.set(key, run);
    void run.then(() => this.running.delete(key));
  }

  /** Makes a failure the task's own, so that it is logged and shown. */
  throwIfFailing(): void {
    const { failure } = this;
    if (failure && (this.running.has(failure.key) || performance.now() < failure.until)) throw failure.error;
  }

  async finished(): Promise<void> {
    await Promise.all(this.running.values());
  }
}
