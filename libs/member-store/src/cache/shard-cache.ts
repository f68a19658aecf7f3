import { Database, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { RedisStore, Script, type RedisArgument } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Terms } from '../outbox/terms';
import { place } from '../redis/placement';
import { recordScript } from '../redis/record-script';
import { guardOf, positionIn, type Shard } from '../redis/shard';
import { Shards } from '../redis/shards';
import guardLua from './lua/guard.lua';

/** Makes a script for `CacheShard.run`. `guard.lua` tells what it is given. */
export function cacheScript(source: string): Script {
  return recordScript(source, guardLua);
}

/** Keys of the caller's own, in one of a program's shards. */
export interface CacheShard {
  /** Changes whenever Redis may have lost writes. */
  readonly term: number;
  readonly holds: (userId: UserId) => boolean;
  /** Null if the shard has changed. */
  readonly run: <Reply>(script: Script, name: string, args: readonly RedisArgument[]) => Promise<Reply | null>;
}

class ShardChanged extends Error {}

/**
 * The port for copies of MySQL's data that live beside the members in Redis, and are dropped with them. A step that
 * answers null has found the shard changed, and is run again.
 */
@Injectable()
export class ShardCache {
  constructor(
    private readonly database: Database,
    private readonly redis: RedisStore,
    private readonly terms: Terms,
    private readonly shards: Shards,
  ) {}

  within<T>(program: Program, userId: UserId, step: (shard: CacheShard) => Promise<T | null>): Promise<T> {
    return this.shards.within(program.key, place(userId).partition, (shard) => step(this.lend(shard)));
  }

  async all(programKey: number): Promise<CacheShard[]> {
    return (await this.shards.openAll(programKey)).map((shard) => this.lend(shard));
  }

  /**
   * A transaction that writes to Redis before it commits. The term cannot end meanwhile, so either Redis keeps that
   * write, or whoever fills Redis in the next term sees the commit.
   */
  pinned<T>(program: Program, userId: UserId, work: (sql: Sql, shard: CacheShard) => Promise<T | null>): Promise<T> {
    this.database.failIfAway();
    return this.shards.within(program.key, place(userId).partition, (shard) =>
      this.database
        .transaction(async (sql) => {
          const result = (await this.terms.pin(sql, [positionIn(shard, 0)])) ? await work(sql, this.lend(shard)) : null;
          if (result === null) throw new ShardChanged();
          return result;
        })
        .catch((error: unknown) => {
          if (error instanceof ShardChanged) return null;
          throw error;
        }),
    );
  }

  private lend(shard: Shard): CacheShard {
    return {
      term: shard.term,
      holds: (userId) => place(userId).partition === shard.partition,
      run: (script, name, args) =>
        this.redis.run(script, [shard.meta, shard.prefix + name], [...guardOf(shard), ...args]),
    };
  }
}
