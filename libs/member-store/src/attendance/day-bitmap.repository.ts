import { randomUUID } from 'node:crypto';
import { chunks } from '@daymark/common';
import type { Program } from '@daymark/program';
import { PARTITIONS, RedisAway, RedisStore } from '@daymark/redis';
import { span, type DayRange } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { recordScript } from '../redis/record-script';
import { dayBitmapsFrom, dayKey, guardOf, type Shard } from '../redis/shard';
import { Shards } from '../redis/shards';
import combineLua from './lua/combine.lua';
import countLua from './lua/count.lua';

const COMBINE = recordScript(combineLua);
const COUNT = recordScript(countLua);
/** With a scratch key, the 16 keys up to which BITOP takes whole words. At 100 million members, a few milliseconds. */
const DAYS_PER_SCRIPT = 15;

/** The members of any day, and of every day, in a range. */
export interface ActiveCounts {
  any: number;
  every: number;
}

class Cold extends Error {}

/** Answers from the day bitmaps. Null where they cannot: too far back, during a rebuild, or while Redis is away. */
@Injectable()
export class DayBitmapRepository {
  constructor(
    private readonly redis: RedisStore,
    private readonly shards: Shards,
  ) {}

  async daily(program: Program, range: DayRange): Promise<number[] | null> {
    const days = span(range.from, range.to);
    const partitions = await this.inEachPartition(program, range, async (shard, guard) => {
      const counts: number[] = [];
      for (const part of chunks(days, DAYS_PER_SCRIPT)) {
        const reply = await this.redis.run<number[] | null>(
          COUNT,
          [shard.meta, ...part.map((day) => dayKey(shard, day))],
          guard,
        );
        if (reply === null) return null;
        counts.push(...reply);
      }
      return counts;
    });
    return partitions && days.map((_, index) => partitions.reduce((sum, counts) => sum + (counts[index] ?? 0), 0));
  }

  async active(program: Program, range: DayRange): Promise<ActiveCounts | null> {
    const parts = [...chunks(span(range.from, range.to), DAYS_PER_SCRIPT)];
    const partitions = await this.inEachPartition(program, range, async (shard, guard) => {
      const scratch = ['any', 'every'].map((name) => `${shard.prefix}x:${name}:${randomUUID()}`);
      let counts: [number, number] | null = null;
      for (const [index, part] of parts.entries()) {
        const keys = [shard.meta, ...scratch, ...part.map((day) => dayKey(shard, day))];
        counts = await this.redis.run(COMBINE, keys, [
          ...guard,
          Number(index === 0),
          Number(index === parts.length - 1),
        ]);
        if (counts === null) break;
      }
      return counts;
    });
    return (
      partitions?.reduce((sum, [any, every]) => ({ any: sum.any + any, every: sum.every + every }), {
        any: 0,
        every: 0,
      }) ?? null
    );
  }

  private async inEachPartition<T>(
    program: Program,
    { from }: DayRange,
    step: (shard: Shard, guard: (string | number)[]) => Promise<T | null>,
  ): Promise<T[] | null> {
    if (from < dayBitmapsFrom(program)) return null;
    const inWarm = (shard: Shard): Promise<T | null> =>
      shard.coldSince ? Promise.reject(new Cold()) : step(shard, guardOf(shard));
    try {
      return await Promise.all(PARTITIONS.map((partition) => this.shards.within(program.key, partition, inWarm)));
    } catch (error) {
      if (error instanceof Cold || error instanceof RedisAway) return null;
      throw error;
    }
  }
}
