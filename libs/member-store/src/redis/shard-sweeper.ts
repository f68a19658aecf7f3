import { groupBy } from '@daymark/common';
import { Programs } from '@daymark/program';
import { HASH_TAGS, RedisStore } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { Terms } from '../outbox/terms';
import { Shards } from './shards';

const SWEEP_EVERY_MS = 3_600_000;
const SHARD_KEY = /\{([^}]+)\}:p(\d+):([^:]+):/;

/** Frees the keys of ended generations and removed programs. */
@Injectable()
export class ShardSweeper {
  private dueAt = 0;

  constructor(
    private readonly redis: RedisStore,
    private readonly programs: Programs,
    private readonly shards: Shards,
    terms: Terms,
  ) {
    terms.onNewTerm(() => (this.dueAt = 0));
  }

  async sweep(stopping: AbortSignal): Promise<void> {
    // Otherwise, with many programs, nearly every key would cost a question to Redis.
    const inUse = new Set<string>();
    await this.redis.removeKeys('{*}:p*', async (keys) => {
      stopping.throwIfAborted();
      const unused: string[] = [];
      for (const [prefix, ofShard] of groupBy(keys, (key) => SHARD_KEY.exec(key)?.[0])) {
        if (prefix === undefined || inUse.has(prefix)) continue;
        if (await this.isInUse(prefix)) inUse.add(prefix);
        else unused.push(...ofShard);
      }
      return unused;
    });
  }

  @Task('sweep-shards', 'Frees unused Redis keys, hourly and after Redis has lost data', 1000)
  async sweepIfDue(stopping: AbortSignal): Promise<void> {
    if (performance.now() < this.dueAt) return;
    this.dueAt = performance.now() + SWEEP_EVERY_MS;
    await this.sweep(stopping).catch((error: unknown) => {
      this.dueAt = 0;
      throw error;
    });
  }

  /** Asks after the keys were listed, so that a generation which began meanwhile is never taken for an old one. */
  private async isInUse(prefix: string): Promise<boolean> {
    const [, tag = '', programKey, generation] = SHARD_KEY.exec(prefix) ?? [];
    if (!(await this.programs.surelyWith([Number(programKey)])).has(Number(programKey))) return false;
    return (await this.shards.openAfresh(Number(programKey), HASH_TAGS.indexOf(tag))).generation === generation;
  }
}
