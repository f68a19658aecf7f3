import { groupBy, ignore, partOf, Unavailable, type JobRun } from '@daymark/common';
import { Database } from '@daymark/database';
import { Problem } from '@daymark/http';
import { Programs, type Program } from '@daymark/program';
import { Locks, PARTITIONS } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Task, Tasks } from '@daymark/tasks';
import { Injectable, Logger } from '@nestjs/common';
import { MemberRepository, type MemberRow } from '../mysql/member.repository';
import { Outbox } from '../outbox/outbox';
import { Terms } from '../outbox/terms';
import { place } from '../redis/placement';
import type { Shard } from '../redis/shard';
import { ShardSweeper } from '../redis/shard-sweeper';
import { Shards } from '../redis/shards';
import { Installer } from './installer';

const MEMBERS_PER_PAGE = 2000;

/** Fills cold shards from MySQL while members go on checking in. */
@Injectable()
export class Warmer {
  private readonly logger = new Logger('Rebuild');

  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly shards: Shards,
    private readonly members: MemberRepository,
    private readonly installer: Installer,
    private readonly outbox: Outbox,
    private readonly sweeper: ShardSweeper,
    terms: Terms,
    tasks: Tasks,
  ) {
    terms.onNewTerm(() => tasks.wake('warm-shards'));
    shards.onCold(() => tasks.wake('warm-shards'));
  }

  /** Returns once Redis holds every member of the program. */
  warm(program: Program, run: JobRun): Promise<number> {
    return this.locks.holdWhenFree(`rebuild:${program.key}`, run.signal, () => this.fillUntilWarm(program, run));
  }

  /** Drops all that Redis holds of a program, and fills it again. A new generation waits for the outbox by itself. */
  async rebuild(program: Program, run: JobRun): Promise<number> {
    const { signal } = run;
    await this.outbox.flushAll();
    const expected = await this.countReadable(program, signal);
    run.report(0.1);
    // Held from before the restart, or the task would do the filling, and without progress.
    const members = await this.locks.holdWhenFree(`rebuild:${program.key}`, signal, async () => {
      for (const partition of PARTITIONS) await this.shards.restart(program.key, partition);
      return this.fillUntilWarm(program, partOf(run, 0.1, 0.95), expected);
    });
    await this.sweeper.sweep(signal);
    return members;
  }

  /** Refuses to go on if a row cannot be read, since Redis may then have the member's only good copy. */
  private async countReadable(program: Program, signal: AbortSignal): Promise<number> {
    let count = 0;
    for (let after: UserId | null = null; ;) {
      signal.throwIfAborted();
      const rows: MemberRow[] = await this.page(program, PARTITIONS, after).catch((error: unknown) => {
        if (error instanceof Unavailable) throw error;
        throw new Problem(409, 'repair_first', "A member's row in MySQL cannot be read. Run a repair first.");
      });
      count += rows.length;
      after = rows[MEMBERS_PER_PAGE - 1]?.userId ?? null;
      if (after === null) return count;
    }
  }

  private page(program: Program, partitions: readonly number[], after: UserId | null): Promise<MemberRow[]> {
    return this.database.use((sql) => this.members.page(sql, program, partitions, after, MEMBERS_PER_PAGE));
  }

  @Task('warm-shards', 'Fills Redis from MySQL where it lacks members', 1000)
  async warmAll(signal: AbortSignal): Promise<void> {
    for (const program of this.programs.all()) {
      if (PARTITIONS.every((partition) => this.shards.cached(program.key, partition)?.coldSince === null)) continue;
      signal.throwIfAborted();
      if ((await this.coldShards(program)).length === 0) continue;
      await this.locks.holdIfFree(`rebuild:${program.key}`, async () => {
        await this.fillUntilWarm(program, { signal, report: ignore });
      });
    }
  }

  private async coldShards(program: Program): Promise<Shard[]> {
    return (await this.shards.openAll(program.key)).filter(({ coldSince }) => coldSince !== null);
  }

  private async fillUntilWarm(program: Program, run: JobRun, expected = Infinity): Promise<number> {
    let members = 0;
    for (let cold = await this.coldShards(program); cold.length > 0; cold = await this.coldShards(program)) {
      members = await this.fill(program, cold, run, expected);
    }
    if (members > 0) this.logger.log(`Rebuilt ${members} members of "${program.id}" from MySQL`);
    return members;
  }

  /** One pass over the members. A shard whose term or generation ends meanwhile stays cold, for the next pass. */
  private async fill(
    program: Program,
    cold: readonly Shard[],
    { signal, report }: JobRun,
    expected: number,
  ): Promise<number> {
    const filling = new Map<number, Shard>();
    for (const shard of cold) await this.admit(filling, shard, shard);

    let count = 0;
    for (let after: UserId | null = null; filling.size > 0;) {
      signal.throwIfAborted();
      const rows: MemberRow[] = await this.page(program, [...filling.keys()], after);
      let isInstalled = true;
      for (const [partition, ofPartition] of groupBy(rows, ({ userId }) => place(userId).partition)) {
        const shard = filling.get(partition);
        if (!shard || (await this.installer.install(program, shard, ofPartition))) continue;
        isInstalled = false;
        await this.admit(filling, shard, await this.shards.openAfresh(program.key, partition));
      }
      if (!isInstalled) continue;
      count += rows.length;
      report(count / Math.max(1, expected));
      after = rows.at(-1)?.userId ?? null;
      if (rows.length < MEMBERS_PER_PAGE) break;
    }
    for (const shard of filling.values()) await this.shards.markWarm(shard);
    return count;
  }

  /** Goes on with a shard only if all that was installed so far is certainly still there. */
  private async admit(filling: Map<number, Shard>, was: Shard, now: Shard): Promise<void> {
    const isSame = now.term === was.term && now.generation === was.generation && now.coldSince !== null;
    if (isSame && (await this.installer.awaitMysql(now))) filling.set(now.partition, now);
    else filling.delete(now.partition);
  }
}
