import { chunks } from '@daymark/common';
import { asBuffer, Database } from '@daymark/database';
import { Problem } from '@daymark/http';
import type { Program } from '@daymark/program';
import { RedisStore, Script } from '@daymark/redis';
import { dayAt, formatDay, span, type Day, type DayRange, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import addLua from './lua/add.lua';
import mergeLua from './lua/merge.lua';
import storedLua from './lua/stored.lua';

const ADD = new Script(addLua);
const MERGE = new Script(mergeLua);
const STORED = new Script(storedLua);
const SKETCHES_PER_SCRIPT = 16;
const MAX_ACTIONS_PER_DAY = 1000;

export interface Reached {
  estimate: number;
  days: { day: string; estimate: number }[];
}

/**
 * Distinct users by HyperLogLog. MySQL has the sketches. Redis's copy spares it most writes, since a sketch
 * seldom changes once it has seen many users. Merging only adds, so a lost or old copy does no harm.
 */
@Injectable()
export class ReachService {
  constructor(
    private readonly database: Database,
    private readonly redis: RedisStore,
  ) {}

  async record(program: Program, action: string, userIds: readonly UserId[]): Promise<void> {
    const day = dayAt(program.now(), null, program.rules);
    const keys = ['', ':stored'].map((suffix) => this.redis.key(`reach:{${program.key}:${action}}:${day}${suffix}`));
    const unstored = await this.redis.run<Buffer | null>(ADD, keys, userIds);
    if (unstored === null) return;
    await this.store(program, action, day, unstored);
    await this.redis.run(STORED, keys, [unstored]);
  }

  async estimate(program: Program, action: string, { from, to }: DayRange): Promise<Reached> {
    const where = { programKey: program.key, action, day: { gte: from, lte: to } };
    const rows = await this.database.use((sql) => sql.reach.findMany({ where }));
    const estimates = new Map<number, number>();
    let all = { sketch: [] as Buffer[], estimate: 0 };
    for (const part of chunks(rows, SKETCHES_PER_SCRIPT)) {
      const { sketch, estimate, each } = await this.merge([...part.map((row) => asBuffer(row.sketch)), ...all.sketch]);
      for (const [index, { day }] of part.entries()) estimates.set(day, each[index] ?? 0);
      all = { sketch: [sketch], estimate };
    }
    return {
      estimate: all.estimate,
      days: span(from, to).map((day) => ({ day: formatDay(day), estimate: estimates.get(day) ?? 0 })),
    };
  }

  private async store({ key: programKey }: Program, action: string, day: Day, copy: Buffer): Promise<void> {
    this.database.failIfAway();
    await this.database.transaction(async (sql) => {
      await sql.$executeRaw`
        INSERT INTO reach (program_key, action, day, sketch) VALUES (${programKey}, ${action}, ${day}, '') ON DUPLICATE KEY UPDATE day = day`;
      const where = { programKey, action, day };
      const stored = asBuffer((await sql.reach.findFirstOrThrow({ where })).sketch);
      if (stored.length === 0 && (await sql.reach.count({ where: { programKey, day } })) > MAX_ACTIONS_PER_DAY) {
        throw new Problem(409, 'action_limit', `A program may count ${MAX_ACTIONS_PER_DAY} actions a day.`, {
          params: { max: MAX_ACTIONS_PER_DAY },
        });
      }
      const { sketch } = await this.merge(stored.length === 0 ? [copy] : [copy, stored]);
      await sql.reach.updateMany({ where, data: { sketch: new Uint8Array(sketch) } });
    });
  }

  private async merge(sketches: readonly Buffer[]): Promise<{ sketch: Buffer; estimate: number; each: number[] }> {
    const scratch = ['merged', 'one'].map((name) => this.redis.key(`reach:{scratch}:${name}`));
    const [sketch, estimate, ...each] = await this.redis.run<[Buffer, number, ...number[]]>(MERGE, scratch, sketches);
    return { sketch, estimate, each };
  }
}
