import type { BackgroundLoop } from './background-loop';

/**
 * The bulk work that no request waits for: the outbox, jobs, timed events, webhooks and purges. Any replica may do
 * it, so an application that serves requests can leave it to another thread.
 */
export class Chores {
  readonly areHere: boolean = true;

  start(loop: BackgroundLoop): void {
    if (this.areHere) loop.start();
  }

  /** What the other thread has counted, as prom-client's JSON. */
  metricsElsewhere(): Promise<object[]> {
    return Promise.resolve([]);
  }
}
