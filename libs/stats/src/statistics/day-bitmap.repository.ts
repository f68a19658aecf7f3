import { randomUUID } from 'node:crypto';
import { chunks } from '@daymark/common';
import { guardOf, dayBitmapsFrom, dayKey, recordScript, Spaces, type Space } from '@daymark/member';
import type { Program } from '@daymark/program';
import { PARTITIONS, RedisAway, RedisStore } from '@daymark/redis';
import { span, type DayRange } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import combineLua from './lua/combine.lua';
import countLua from './lua/count.lua';
import type { Active } from './statistics.schemas';

const COMBINE = recordScript(combineLua);
const COUNT = recordScript(countLua);
/** With a scratch key, the 16 keys up to which BITOP takes whole words. At 100 million members, a few milliseconds. */
const DAYS_PER_SCRIPT = 15;

class Cold extends Error {}

/** Answers from the day bitmaps. Null where they cannot: too far back, during a rebuild, or while Redis is away. */
@Injectable()
export class DayBitmapRepository {
  constructor(
    private readonly redis: RedisStore,
    private readonly spaces: Spaces,
  ) {}

  async daily(program: Program, range: DayRange): Promise<number[] | null> {
    const days = span(range.from, range.to);
    const partitions = await this.inEachPartition(program, range, async (space, guard) => {
      const counts: number[] = [];
      for (const part of chunks(days, DAYS_PER_SCRIPT)) {
        const reply = await this.redis.run<number[] | null>(
          COUNT,
          [space.meta, ...part.map((day) => dayKey(space, day))],
          guard,
        );
        if (reply === null) return null;
        counts.push(...reply);
      }
      return counts;
    });
    return partitions && days.map((_, index) => partitions.reduce((sum, counts) => sum + (counts[index] ?? 0), 0));
  }

  async active(program: Program, range: DayRange): Promise<Active | null> {
    const parts = [...chunks(span(range.from, range.to), DAYS_PER_SCRIPT)];
    const partitions = await this.inEachPartition(program, range, async (space, guard) => {
      const scratch = ['any', 'every'].map((name) => `${space.prefix}x:${name}:${randomUUID()}`);
      let counts: [number, number] | null = null;
      for (const [index, part] of parts.entries()) {
        const keys = [space.meta, ...scratch, ...part.map((day) => dayKey(space, day))];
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
    step: (space: Space, guard: (string | number)[]) => Promise<T | null>,
  ): Promise<T[] | null> {
    if (from < dayBitmapsFrom(program)) return null;
    const inWarm = (space: Space): Promise<T | null> =>
      space.coldSince ? Promise.reject(new Cold()) : step(space, guardOf(space));
    try {
      return await Promise.all(PARTITIONS.map((partition) => this.spaces.within(program.key, partition, inWarm)));
    } catch (error) {
      if (error instanceof Cold || error instanceof RedisAway) return null;
      throw error;
    }
  }
}
