import { BackgroundLoop, Chores, groupBy, ignore, Problem, Unavailable, partOf, type JobRun } from '@daymark/common';
import { Database } from '@daymark/database';
import { Installer, MemberRepository, place, Spaces, SpaceSweeper, type MemberRow, type Space } from '@daymark/member';
import { Outbox, Terms } from '@daymark/outbox';
import { Programs, type Program } from '@daymark/program';
import { Locks, PARTITIONS } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { TopLists } from '@daymark/stats';
import { Injectable, Logger, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';
import { reconcileLock } from './verify/verify.service';

const CHECK_MS = 1000;
const MEMBERS_PER_PAGE = 2000;

/** Fills cold spaces from MySQL while members go on checking in. */
@Injectable()
export class RebuildService implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly logger = new Logger('Rebuild');
  private readonly loop = new BackgroundLoop('Rebuild', CHECK_MS, (signal) => this.warmAll(signal));

  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly spaces: Spaces,
    private readonly members: MemberRepository,
    private readonly installer: Installer,
    private readonly outbox: Outbox,
    private readonly sweeper: SpaceSweeper,
    private readonly topLists: TopLists,
    terms: Terms,
  ) {
    terms.onNewTerm(() => this.loop.wake());
    spaces.onCold(() => this.loop.wake());
  }

  onApplicationBootstrap(): void {
    this.chores.start(this.loop);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  /** Returns once Redis holds every member of the program. */
  warm(program: Program, run: JobRun): Promise<number> {
    return this.locks.holdWhenFree(`rebuild:${program.key}`, run.signal, () => this.fillUntilWarm(program, run));
  }

  /** Drops all that Redis holds of a program, and fills it again. A new epoch waits for the outbox by itself. */
  rebuild(program: Program, run: JobRun): Promise<{ members: number }> {
    const { signal } = run;
    return this.locks.holdWhenFree(reconcileLock(program), signal, async () => {
      await this.outbox.flushAll();
      const expected = await this.countReadable(program, signal);
      run.report(0.1);
      // Held from before the restart, or the background loop would do the filling, and without progress.
      const members = await this.locks.holdWhenFree(`rebuild:${program.key}`, signal, async () => {
        for (const partition of PARTITIONS) await this.spaces.restart(program.key, partition);
        return this.fillUntilWarm(program, partOf(run, 0.1, 0.95), expected);
      });
      await this.sweeper.sweep(signal);
      await this.topLists.drop(program.key);
      return { members };
    });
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

  private async warmAll(signal: AbortSignal): Promise<void> {
    for (const program of this.programs.all()) {
      if (PARTITIONS.every((partition) => this.spaces.cached(program.key, partition)?.coldSince === null)) continue;
      signal.throwIfAborted();
      if ((await this.coldSpaces(program)).length === 0) continue;
      await this.locks.holdIfFree(`rebuild:${program.key}`, async () => {
        await this.fillUntilWarm(program, { signal, report: ignore });
      });
    }
  }

  private async coldSpaces(program: Program): Promise<Space[]> {
    return (await this.spaces.openAll(program.key)).filter(({ coldSince }) => coldSince !== null);
  }

  private async fillUntilWarm(program: Program, run: JobRun, expected = Infinity): Promise<number> {
    let members = 0;
    for (let cold = await this.coldSpaces(program); cold.length > 0; cold = await this.coldSpaces(program)) {
      members = await this.fill(program, cold, run, expected);
    }
    if (members > 0) this.logger.log(`Rebuilt ${members} members of "${program.id}" from MySQL`);
    return members;
  }

  /** One pass over the members. A space whose term or epoch ends meanwhile stays cold, for the next pass. */
  private async fill(
    program: Program,
    cold: readonly Space[],
    { signal, report }: JobRun,
    expected: number,
  ): Promise<number> {
    const filling = new Map<number, Space>();
    for (const space of cold) await this.admit(filling, space, space);

    let count = 0;
    for (let after: UserId | null = null; filling.size > 0;) {
      signal.throwIfAborted();
      const rows: MemberRow[] = await this.page(program, [...filling.keys()], after);
      let isInstalled = true;
      for (const [partition, ofPartition] of groupBy(rows, ({ userId }) => place(userId).partition)) {
        const space = filling.get(partition);
        if (!space || (await this.installer.install(program, space, ofPartition))) continue;
        isInstalled = false;
        await this.admit(filling, space, await this.spaces.openAfresh(program.key, partition));
      }
      if (!isInstalled) continue;
      count += rows.length;
      report(count / Math.max(1, expected));
      after = rows.at(-1)?.userId ?? null;
      if (rows.length < MEMBERS_PER_PAGE) break;
    }
    for (const space of filling.values()) await this.spaces.markWarm(space);
    return count;
  }

  /** Goes on with a space only if all that was installed so far is certainly still there. */
  private async admit(filling: Map<number, Space>, was: Space, now: Space): Promise<void> {
    const isSame = now.term === was.term && now.epoch === was.epoch && now.coldSince !== null;
    if (isSame && (await this.installer.awaitMysql(now))) filling.set(now.partition, now);
    else filling.delete(now.partition);
  }
}
