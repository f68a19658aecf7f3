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
/** As many as one check-in offers to. */
const PARTS_PER_CALL = 4;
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

/** Packs the updates into calls that each take Redis about a millisecond at most. */
function callsFor(updates: readonly ListUpdate[]): ListUpdate[][] {
  const parts: ListUpdate[] = [];
  for (const { scope, offers, withdrawals } of updates) {
    for (const part of chunks(withdrawals, LIST_SIZE)) parts.push({ scope, withdrawals: part, offers: [] });
    const best = offers.length > LIST_SIZE ? bestOf(offers, LIST_SIZE) : offers;
    if (best.length > 0) parts.push({ scope, withdrawals: [], offers: best });
  }
  return [...chunks(parts, PARTS_PER_CALL)];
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
    for (const call of callsFor(updates)) await this.send(program, call);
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

  private async send(program: Program, updates: readonly ListUpdate[]): Promise<void> {
    const keys = updates.map(({ scope }) => this.listKey(program, scope));
    let lines = `${LIST_SIZE}\n`;
    for (const { scope, withdrawals, offers } of updates) {
      lines += `${ttlSecondsOf(program, scope)}\n${withdrawals.length}\n${offers.length}\n`;
      for (const { value, userId } of withdrawals.concat(offers)) lines += `${value}\n${userId}\n`;
    }
    const bars = await this.redis.run<number[]>(UPDATE, [this.indexKey(program.key), ...keys], [lines]);
    for (const [index, key] of keys.entries()) {
      if (bars[index]) this.bars.set(key, bars[index]);
      else this.bars.delete(key);
    }
  }

  /** A program's keys share a Cluster slot. */
  private indexKey(programKey: number): string {
    return this.redis.key(`top:{${programKey}}`);
  }

  private listKey(program: Program, { board, period, expiresAt }: Scope): string {
    return `${this.indexKey(program.key)}:${board}:${period}:${expiresAt}`;
  }
}
