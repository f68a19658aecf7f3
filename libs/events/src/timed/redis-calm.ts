import { OutageWatch } from '@daymark/member-store';
import { RedisStore } from '@daymark/redis';
import { Threads } from '@daymark/tasks';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';

const CALM_AFTER_MS = 15_000;

/**
 * Check-ins that were queued during an outage are replayed in the seconds after Redis returns. Until then nobody's
 * day may be settled, or a member who did check in would be told that their streak broke. This process's journal
 * and the shared queue say when they are done. What other replicas could not share gets a fixed time.
 */
@Injectable()
export class RedisCalm implements OnApplicationBootstrap {
  private calmFrom = 0;

  constructor(
    private readonly threads: Threads,
    private readonly redis: RedisStore,
    private readonly outage: OutageWatch,
  ) {}

  get isCalm(): boolean {
    const calmFrom = Math.max(this.calmFrom, this.outage.lastFailureAt + CALM_AFTER_MS);
    return !this.threads.awaitsReplay && this.redis.client.status === 'ready' && performance.now() >= calmFrom;
  }

  /** The first connection has been waited for by now, so any later one ends an outage. */
  onApplicationBootstrap(): void {
    this.redis.client.on('ready', () => this.noteOutage());
  }

  noteOutage(): void {
    this.calmFrom = performance.now() + CALM_AFTER_MS;
  }
}
