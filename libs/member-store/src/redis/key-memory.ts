import { setTimeout as sleep } from 'node:timers/promises';
import { RedisStore } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Redis } from 'ioredis';
import { Gauge } from 'prom-client';
import { KeyScale, type KeyKind } from './key-scale';

export const KEY_MEMORY_METRIC = 'redis_key_memory_bytes';

const PASS_PAUSE_MS = 60_000;
const PAGE_PAUSE_MS = 100;
const KEYS_PER_PAGE = 250;
const WEIGHED_PER_PAGE = 8;

/** How the keys' names end. */
const KINDS: readonly (readonly [KeyKind, RegExp])[] = [
  ['bitmap', /:d-?\d+$/],
  ['record', /:m\d+$/],
];

type Totals = Record<KeyKind, number>;

/**
 * Estimates what bitmaps and records take. It strolls through all key names, since bitmaps are too few among them for
 * a random draw to find, and weighs a few of each kind on each page. SCAN's order is as good as random.
 */
@Injectable()
export class KeyMemory {
  constructor(
    private readonly redis: RedisStore,
    @InjectMetric(KEY_MEMORY_METRIC) private readonly bytes: Gauge,
  ) {}

  @Task('estimate-key-memory', 'Estimates what bitmaps and records take in Redis', PASS_PAUSE_MS)
  async estimate(stopping: AbortSignal): Promise<void> {
    const totals: Totals = { bitmap: 0, record: 0 };
    // A Cluster that is away has no masters, which is not the same as no keys.
    await this.redis.ping();
    for (const master of this.redis.masters()) await this.addServer(master, totals, stopping);
    for (const [kind] of KINDS) this.bytes.set({ kind }, Math.round(totals[kind]));
  }

  private async addServer(master: Redis, totals: Totals, stopping: AbortSignal): Promise<void> {
    const scale = new KeyScale(master);
    for (let cursor = '0'; ;) {
      const [next, keys] = await master.scan(cursor, 'MATCH', this.redis.key('{*}:p*'), 'COUNT', KEYS_PER_PAGE);
      for (const [kind, ending] of KINDS) {
        const ofKind = keys.filter((key) => ending.test(key));
        const weights = await Promise.all(ofKind.slice(0, WEIGHED_PER_PAGE).map((key) => scale.bytesOf(key, kind)));
        for (const weight of weights) totals[kind] += (weight * ofKind.length) / weights.length;
      }
      if (next === '0') return;
      cursor = next;
      await sleep(PAGE_PAUSE_MS, undefined, { signal: stopping });
    }
  }
}
