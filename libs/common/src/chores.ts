import type { BackgroundLoop } from './background-loop';

/**
 * The bulk work that no request waits for: the outbox, jobs, timed events, webhooks and purges. Any replica may do
 * it, so an application that serves requests can leave it to another thread.
 */
export class Chores {
  readonly areHere: boolean = true;
  private readonly isReplayed: Uint8Array;

  /** `memory` is the same on both threads of a process. */
  constructor(protected readonly memory: SharedArrayBuffer = new SharedArrayBuffer(1)) {
    this.isReplayed = new Uint8Array(memory);
  }

  /** Whether this process's journal has check-ins that may not count yet. True until the journal has been read. */
  get awaitsReplay(): boolean {
    return Atomics.load(this.isReplayed, 0) === 0;
  }

  set awaitsReplay(isAwaited: boolean) {
    Atomics.store(this.isReplayed, 0, isAwaited ? 0 : 1);
  }

  start(loop: BackgroundLoop): void {
    if (this.areHere) loop.start();
  }

  /** What the other thread has counted, as prom-client's JSON. */
  metricsElsewhere(): Promise<object[]> {
    return Promise.resolve([]);
  }
}
