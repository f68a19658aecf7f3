import { Logger } from '@nestjs/common';
import { describeError } from './errors';

/** Resolves to true when more work is waiting, so that the next round starts at once. */
type Round = (stopping: AbortSignal) => Promise<unknown>;

/**
 * Repeats work, one round at a time. With a pause of null it waits to be woken. A failure is logged once, however many
 * rounds it lasts. Providers declare a `@Task` instead: only the Redis connection, which tasks need, has its own loops.
 */
export class BackgroundLoop {
  private readonly logger: Logger;
  private readonly stopping = new AbortController();
  private finished: Promise<void> = Promise.resolve();
  private endPause: (() => void) | undefined;
  private isWoken = false;
  private isFailing = false;

  constructor(
    name: string,
    private readonly pauseMs: number | null,
    private readonly work: Round,
  ) {
    this.logger = new Logger(name);
  }

  start(): void {
    this.finished = this.repeat();
  }

  /** Skips the current or the next pause. */
  wake(): void {
    this.isWoken = true;
    this.endPause?.();
  }

  /** Waits for the round that is running. */
  async stop(): Promise<void> {
    this.stopping.abort();
    this.wake();
    await this.finished;
  }

  private async repeat(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      this.isWoken = false;
      if (!(await this.round())) await this.pause();
    }
  }

  private async round(): Promise<boolean> {
    try {
      const hasMore = (await this.work(this.stopping.signal)) === true;
      if (this.isFailing) this.logger.log('Working again');
      this.isFailing = false;
      return hasMore;
    } catch (error) {
      if (!this.isFailing && !this.stopping.signal.aborted) this.logger.warn(`Will retry: ${describeError(error)}`);
      this.isFailing = true;
      return false;
    }
  }

  private async pause(): Promise<void> {
    if (this.isWoken) return;
    await new Promise<void>((resolve) => {
      const timer = this.pauseMs === null ? undefined : setTimeout(resolve, this.pauseMs);
      this.endPause = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
