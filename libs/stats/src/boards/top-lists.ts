import { chunks } from '@daymark/common';
import type { Program } from '@daymark/program';
import { RedisStore, Script } from '@daymark/redis';
import { DAY_MS, MINUTE_MS, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import updateSource from './lua/update.lua';
import { bestOf, LIST_SIZE } from './ranking';
import { outlastsProgram, type Scope, type Score } from './scope';

const UPDATE = new Script(updateSource);
/** Longer than a month, so that a month's list lasts while it is shown. */
const MAX_TTL_MS = 35 * DAY_MS;
const BAR_TTL_MS = 5000;
const MAX_BARS = 10_000;

export interface ListEntry extends Score {
  readonly scope: Scope;
}

export interface ListUpdate {
  readonly scope: Scope;
  readonly offers: readonly Score[];
  readonly withdrawals: readonly Score[];
}

function ttlSecondsOf(program: Program, scope: Scope): number {
  const lapses = scope.board === 'streak' && !outlastsProgram(scope, program.rules);
  const leftMs = lapses ? Math.max(0, scope.expiresAt * MINUTE_MS - program.now()) : Infinity;
  return Math.ceil(Math.min(leftMs + DAY_MS, MAX_TTL_MS) / 1000);
}

/** A capped sorted set for each scope. It only names candidates: an entry may be missing, old or wrong. */
@Injectable()
export class TopLists {
  private readonly bars = new LRUCache<string, number>({ max: MAX_BARS, ttl: BAR_TTL_MS });

  constructor(private readonly redis: RedisStore) {}

  /** The value that an offer had to exceed a moment ago, as far as this thread knows. */
  barOf(program: Program, scope: Scope): number {
    return this.bars.get(this.listKey(program, scope)) ?? 0;
  }

  async update(program: Program, updates: readonly ListUpdate[]): Promise<void> {
    await Promise.all(updates.map((update) => this.updateOne(program, update)));
  }

  /** The entries with at least this value. */
  async read(program: Program, scopes: readonly Scope[], least: number): Promise<ListEntry[]> {
    const lists = scopes.map(async (scope) => {
      const key = this.listKey(program, scope);
      const reply = await this.redis.use((client) => client.zrangebyscore(key, least, '+inf', 'WITHSCORES'));
      return [...chunks(reply, 2)].map(([userId, value]) => ({
        scope,
        userId: userId as UserId,
        value: Number(value),
      }));
    });
    return (await Promise.all(lists)).flat();
  }

  /** Takes members off all of a program's lists, the lapsed ones too. */
  async forget(program: Program, userIds: readonly UserId[]): Promise<void> {
    if (userIds.length === 0) return;
    await this.redis.use(async (client) => {
      const lists = await client.zrange(this.indexKey(program.key), 0, -1);
      await Promise.all(lists.map((list) => client.zrem(list, ...userIds)));
    });
  }

  /** Frees a removed program's lists before they expire. */
  async drop(programKey: number): Promise<void> {
    const index = this.indexKey(programKey);
    await this.redis.use(async (client) => client.unlink(index, ...(await client.zrange(index, 0, -1))));
  }

  private async updateOne(program: Program, { scope, offers, withdrawals }: ListUpdate): Promise<void> {
    const key = this.listKey(program, scope);
    const send = async (withdrawn: readonly Score[], offered: readonly Score[]): Promise<void> => {
      const pairs = [...withdrawn, ...offered].flatMap(({ value, userId }) => [value, userId]);
      const args = [LIST_SIZE, ttlSecondsOf(program, scope), withdrawn.length, ...pairs];
      this.bars.set(key, await this.redis.run<number>(UPDATE, [key, this.indexKey(program.key)], args));
    };
    for (const withdrawn of chunks(withdrawals, LIST_SIZE)) await send(withdrawn, []);
    if (offers.length > 0) await send([], bestOf(offers, LIST_SIZE));
  }

  /** A program's keys share a Cluster slot. */
  private indexKey(programKey: number): string {
    return this.redis.key(`top:{${programKey}}`);
  }

  private listKey(program: Program, { board, period, expiresAt }: Scope): string {
    return `${this.indexKey(program.key)}:${board}:${period}:${expiresAt}`;
  }
}
