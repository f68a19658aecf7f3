import { partOf, type JobRun } from '@daymark/common';
import { JobKinds } from '@daymark/jobs';
import { MemberAudit, type FindingsSummary, type Searched } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { ReportAuditor } from '@daymark/reward';
import { firstDayOf, formatDay, lastDayOf, parseMonth, type DayRange } from '@daymark/rules';
import { Recounter, TopLists } from '@daymark/stats';
import { Injectable, Logger } from '@nestjs/common';
import { VerificationRepository } from './verification.repository';

const MEMBERS_SHARE = 0.9;

export interface Verified extends FindingsSummary {
  /** The days that were compared. Null for the whole history. */
  readonly from: string | null;
  readonly to: string | null;
  readonly members: number;
}

export interface Repaired extends Verified {
  /** Rows of `board_count` and `cohort` that were put right. */
  readonly counts: number;
  /** Whether the points report needed a correction to close. */
  readonly reportCorrected: boolean;
}

interface Scope {
  readonly month?: string;
  /** The days of a nightly verify. */
  readonly nightly?: DayRange;
}

function rangeOf({ month }: Scope): DayRange | null {
  return month === undefined ? null : { from: firstDayOf(parseMonth(month)), to: lastDayOf(parseMonth(month)) };
}

function resultOf(range: DayRange | null, { members, findings }: Searched): Verified {
  return { from: range && formatDay(range.from), to: range && formatDay(range.to), members, ...findings.summary };
}

/** The jobs that find where Redis and MySQL differ, mend that, or fill Redis anew. */
@Injectable()
export class ConsistencyService {
  private readonly logger = new Logger('Verify');

  constructor(
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly audit: MemberAudit,
    private readonly recounter: Recounter,
    private readonly report: ReportAuditor,
    private readonly topLists: TopLists,
    private readonly verifications: VerificationRepository,
    kinds: JobKinds,
  ) {
    kinds.register<Scope>('verify', (program, scope, run) =>
      scope.nightly ? this.verifyQuickly(program, scope.nightly, run) : this.verify(program, rangeOf(scope), run),
    );
    kinds.register<Scope>('repair', (program, scope, run) => this.repair(program, rangeOf(scope), run));
    kinds.register('rebuild', (program, _, run) => this.rebuild(program, run));
  }

  private verify(program: Program, range: DayRange | null, run: JobRun): Promise<Verified> {
    return this.inTurn(program, run, async (current) => {
      const searched = await this.audit.compare(current, { range }, partOf(run, 0, MEMBERS_SHARE));
      const { findings } = searched;
      // Boards, cohorts and the report are held to the members, so they can be judged only if those are sound.
      if (range === null && findings.count === 0) {
        if ((await this.recounter.check(current, run.signal)) > 0) findings.add(null, ['counts_differ'], []);
        if (!(await this.report.closes(current, run.signal))) findings.add(null, ['report_differs'], []);
      }
      if (range === null) await this.publish(current, findings.count);
      return resultOf(range, searched);
    });
  }

  /** Reads only the members who have one of the days, unless the day bitmaps show that there are others. */
  private verifyQuickly(program: Program, range: DayRange, run: JobRun): Promise<Verified> {
    return this.inTurn(program, run, async (current) => {
      const searched = await this.audit.compare(current, { range, isQuick: true }, run);
      await this.publish(current, searched.findings.count);
      return resultOf(range, searched);
    });
  }

  private repair(program: Program, range: DayRange | null, run: JobRun): Promise<Repaired> {
    return this.inTurn(program, run, async (current) => {
      const searched = await this.audit.mend(current, range, partOf(run, 0, MEMBERS_SHARE));
      const { findings } = searched;
      const counts = await this.recounter.recount(current, run.signal);
      const reportCorrected = await this.report.correct(current, run.signal);
      if (findings.count === 0) {
        if (counts > 0) findings.add(null, ['counts_differ'], []);
        if (reportCorrected) findings.add(null, ['report_differs'], []);
      }
      if (range === null) await this.publish(current, 0);
      if (findings.count > 0) this.logger.warn(`Repaired ${findings.count} mismatches in "${program.id}"`);
      return { ...resultOf(range, searched), counts, reportCorrected };
    });
  }

  private rebuild(program: Program, run: JobRun): Promise<{ members: number }> {
    return this.inTurn(program, run, async (current) => {
      const members = await this.audit.rebuild(current, run);
      await this.topLists.drop(current.key);
      return { members };
    });
  }

  /** Each job would trip over the others' work. It gets the program as it is once the wait is over. */
  private inTurn<T>(program: Program, { signal }: JobRun, work: (current: Program) => Promise<T>): Promise<T> {
    return this.locks.holdWhenFree(`reconcile:${program.key}`, signal, async () => {
      await this.audit.awaitRecovery(signal);
      return work((await this.programs.withKeys([program.key])).get(program.key) ?? program);
    });
  }

  private async publish(program: Program, mismatches: number): Promise<void> {
    await this.verifications.setMismatches(program.key, mismatches);
    if (mismatches === 0) return;
    this.logger.warn(`Found ${mismatches} mismatches in "${program.id}". Its jobs name them, and a repair mends them.`);
  }
}
