import { BackgroundLoop, Chores, groupBy } from '@daymark/common';
import { Terms } from '@daymark/outbox';
import { Programs } from '@daymark/program';
import { HASH_TAGS, RedisStore } from '@daymark/redis';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { Spaces } from './spaces';

const SWEEP_EVERY_MS = 3_600_000;
const RETRY_MS = 1000;
const SPACE_KEY = /\{([^}]+)\}:p(\d+):([^:]+):/;

/** Frees the keys of ended epochs and removed programs. */
@Injectable()
export class SpaceSweeper implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new BackgroundLoop('SpaceSweeper', RETRY_MS, (stopping) => this.sweepIfDue(stopping));
  private dueAt = 0;

  constructor(
    private readonly chores: Chores,
    private readonly redis: RedisStore,
    private readonly programs: Programs,
    private readonly spaces: Spaces,
    terms: Terms,
  ) {
    terms.onNewTerm(() => (this.dueAt = 0));
  }

  onApplicationBootstrap(): void {
    this.chores.start(this.loop);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  async sweep(stopping: AbortSignal): Promise<void> {
    await this.redis.removeKeys('{*}:p*', async (keys) => {
      stopping.throwIfAborted();
      const unused: string[] = [];
      for (const [prefix, ofSpace] of groupBy(keys, (key) => SPACE_KEY.exec(key)?.[0])) {
        if (prefix !== undefined && !(await this.isInUse(prefix))) unused.push(...ofSpace);
      }
      return unused;
    });
  }

  private async sweepIfDue(stopping: AbortSignal): Promise<void> {
    if (performance.now() < this.dueAt) return;
    this.dueAt = performance.now() + SWEEP_EVERY_MS;
    await this.sweep(stopping).catch((error: unknown) => {
      this.dueAt = 0;
      throw error;
    });
  }

  /** Asks after the keys were listed, so that an epoch which began meanwhile is never taken for an old one. */
  private async isInUse(prefix: string): Promise<boolean> {
    const [, tag = '', programKey, epoch] = SPACE_KEY.exec(prefix) ?? [];
    if (!(await this.programs.withKeys([Number(programKey)])).has(Number(programKey))) return false;
    return (await this.spaces.openAfresh(Number(programKey), HASH_TAGS.indexOf(tag))).epoch === epoch;
  }
}
