import { Database, type Sql } from '@daymark/database';
import { MemberStore, type MemberFilter } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { dayAt } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { netOf, type Total } from './flows';
import { ReportFiller } from './report-filler';
import { ReportRepository } from './report.repository';

const MEMBERS_PER_PAGE = 2000;

/** Holds the report to the balances. Both change in one transaction, so in any snapshot they agree. */
@Injectable()
export class ReportAuditor {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly store: MemberStore,
    private readonly report: ReportRepository,
    private readonly filler: ReportFiller,
  ) {}

  async closes(program: Program, signal: AbortSignal): Promise<boolean> {
    await this.filler.fill(program, signal);
    return (await this.database.longTransaction(signal, (sql) => this.gapIn(sql, program, signal))) === 0n;
  }

  /** Books what the balances differ by as issued or revoked today, so that no closed day changes. True if they did. */
  async correct(program: Program, signal: AbortSignal): Promise<boolean> {
    await this.filler.fill(program, signal);
    return this.database.longTransaction(signal, async (snapshot) => {
      await this.report.lockForCorrection(snapshot, program.key);
      const gap = await this.gapIn(snapshot, program, signal);
      if (gap === 0n) return false;

      const { now, rules } = (await this.programs.fresh()).get(program.key) ?? program;
      const day = dayAt(now(), null, rules);
      const total: Total = gap > 0n ? { day, flow: 'issued', points: gap } : { day, flow: 'revoked', points: -gap };
      // Outside the snapshot, in which MariaDB refuses to write a row that has changed since.
      await this.database.transaction((sql) => this.report.add(sql, [[program.key, [total]]]));
      return true;
    });
  }

  /** How many more points the members have than the report says. */
  private async gapIn(sql: Sql, program: Program, signal: AbortSignal): Promise<bigint> {
    let gap = -netOf(await this.report.all(sql, program.key));
    const where = (): MemberFilter => ({ isReadable: true });
    for await (const page of this.store.scan(program, { size: MEMBERS_PER_PAGE, where, within: sql })) {
      signal.throwIfAborted();
      for (const { member } of page) gap += BigInt(member.points);
    }
    return gap;
  }
}
