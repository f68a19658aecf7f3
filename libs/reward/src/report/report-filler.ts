import { setTimeout as sleep } from 'node:timers/promises';
import { Database, type Sql } from '@daymark/database';
import { JobKinds } from '@daymark/jobs';
import { MemberStore } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FlowSums } from './flows';
import { ReportRepository } from './report.repository';

const MEMBERS_PER_STEP = 200;

/**
 * Adds the ledgers from before there was a report, in the order of the user ids. A step holds the row that says how
 * far it has come, which `Bookkeeper` shares. So a change either was committed before the step, which then reads it,
 * or finds that the step has passed. The migration starts the job.
 */
@Injectable()
export class ReportFiller {
  constructor(
    private readonly database: Database,
    private readonly store: MemberStore,
    private readonly report: ReportRepository,
    kinds: JobKinds,
  ) {
    kinds.register('fill_report', (program, _, { signal }) => this.fill(program, signal).then(() => ({})));
  }

  /** Goes on from wherever the last run stopped, and does nothing to a report that is whole. */
  async fill(program: Program, signal: AbortSignal): Promise<void> {
    for (;;) {
      const startedAt = performance.now();
      if (await this.database.transaction((sql) => this.step(sql, program), 'RepeatableRead')) return;
      // The program's changes wait for a step, so they get half of the time.
      await sleep(performance.now() - startedAt, undefined, { signal });
    }
  }

  /** True once the report is whole. The snapshot begins with the first read after the lock. */
  private async step(sql: Sql, program: Program): Promise<boolean> {
    const after = (await this.report.lockFills(sql, [program.key], 'FOR UPDATE')).get(program.key) ?? null;
    if (after === null) return true;
    const sums = new FlowSums(program);
    const through = await this.addNextMembers(sql, program, after, sums);
    await this.report.add(sql, [[program.key, sums.totals]]);
    await this.report.moveFill(sql, program.key, through);
    return through === null;
  }

  /** Returns the last of them, or null if no member is left. */
  private async addNextMembers(sql: Sql, program: Program, after: UserId, sums: FlowSums): Promise<UserId | null> {
    let count = 0;
    for await (const page of this.store.scan(program, { after, size: MEMBERS_PER_STEP, entries: 'all', within: sql })) {
      for (const { userId, entries } of page) {
        sums.addEntries(entries);
        if (++count === MEMBERS_PER_STEP) return userId;
      }
    }
    return null;
  }
}
