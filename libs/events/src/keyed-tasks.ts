import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, ignore } from '@daymark/common';
import { Logger } from '@nestjs/common';

const PAUSE_AFTER_FAILURE_MS = 1000;

/** Background work, one task for each key, none waiting for another. A failure is logged once until a task succeeds. */
export class KeyedTasks<K> {
  private readonly logger: Logger;
  private readonly running = new Map<K, Promise<void>>();
  private lastFailure: string | undefined;

  constructor(name: string) {
    this.logger = new Logger(name);
  }

  /** Does nothing while the key's task is running. */
  start(key: K, stopping: AbortSignal, task: () => Promise<void>): void {
    if (this.running.has(key)) return;
    this.running.set(
      key,
      this.run(task, stopping).finally(() => this.running.delete(key)),
    );
  }

  async finished(): Promise<void> {
    await Promise.all(this.running.values());
  }

  private async run(task: () => Promise<void>, signal: AbortSignal): Promise<void> {
    try {
      await task();
      this.lastFailure = undefined;
    } catch (error) {
      if (signal.aborted) return;
      const failure = describeError(error);
      if (failure !== this.lastFailure) this.logger.warn(`Will retry: ${failure}`);
      this.lastFailure = failure;
      await sleep(PAUSE_AFTER_FAILURE_MS, undefined, { signal }).catch(ignore);
    }
  }
}
