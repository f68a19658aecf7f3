import { partOf, type JobRun } from '@daymark/common';
import { BitmapRepository, MemberMender } from '@daymark/member';
import { Programs, type Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { firstDayOf, formatDay, lastDayOf, type DayRange, type Month } from '@daymark/rules';
import { Recounter } from '@daymark/stats';
import { Injectable, Logger } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Mismatch } from './audit';
import { Auditor, type Search, type Searched } from './auditor';
import type { FindingsSummary } from './findings';
import { VerificationRepository } from './verification.repository';

/** Leaves most of the slow path to requests. */
const MENDS_AT_ONCE = 3;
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
}

/** Verifying, repairing and rebuilding one program take turns, since each would trip over the others' work. */
export function reconcileLock({ key }: Program): string {
  return `reconcile:${key}`;
}

function rangeOf(month: Month | undefined): DayRange | null {
  return month === undefined ? null : { from: firstDayOf(month), to: lastDayOf(month) };
}

function resultOf(range: DayRange | null, { members, findings }: Searched): Verified {
  return { from: range && formatDay(range.from), to: range && formatDay(range.to), members, ...findings.summary };
}

/** Finds where Redis and MySQL differ, and mends it on request. */
@Injectable()
export class VerifyService {
  private readonly logger = new Logger('Verify');

  constructor(
    private readonly locks: Locks,
    private readonly programs: Programs,
    private readonly auditor: Auditor,
    private readonly mender: MemberMender,
    private readonly bitmaps: BitmapRepository,
    private readonly recounter: Recounter,
    private readonly verifications: VerificationRepository,
  ) {}

  verify(program: Program, month: Month | undefined, run: JobRun): Promise<Verified> {
    return this.inTurn(program, run, async (current) => {
      const range = rangeOf(month);
      const searched = await this.auditor.search(current, { range }, partOf(run, 0, MEMBERS_SHARE));
      const { findings } = searched;
      // Boards and cohorts are counted from the members, so they can be judged only if those are sound.
      if (range === null && findings.count === 0 && (await this.recounter.check(current, run.signal)) > 0) {
        findings.add(null, ['counts_differ'], []);
      }
      if (range === null) await this.publish(current, findings.count);
      return resultOf(range, searched);
    });
  }

  /** Reads only the members who have one of the days, unless the day bitmaps show that there are others. */
  verifyQuickly(program: Program, range: DayRange, run: JobRun): Promise<Verified> {
    return this.inTurn(program, run, async (current) => {
      const searched = await this.auditor.search(current, { range, isQuick: true }, run);
      await this.publish(current, searched.findings.count);
      return resultOf(range, searched);
    });
  }

  /** A month narrows the search. Whoever it finds is mended whole. */
  repair(program: Program, month: Month | undefined, run: JobRun): Promise<Repaired> {
    return this.inTurn(program, run, async (current) => {
      const search: Search = {
        range: rangeOf(month),
        mend: (mismatches) => this.mendAll(current, mismatches, run.signal),
        clearBits: (space, day, slots) => this.bitmaps.clear(space, day, slots),
      };
      const searched = await this.auditor.search(current, search, partOf(run, 0, MEMBERS_SHARE));
      const { findings } = searched;
      const counts = await this.recounter.recount(current, run.signal);
      if (counts > 0 && findings.count === 0) findings.add(null, ['counts_differ'], []);
      if (search.range === null) await this.publish(current, 0);
      if (findings.count > 0) this.logger.warn(`Repaired ${findings.count} mismatches in "${program.id}"`);
      return { ...resultOf(search.range, searched), counts };
    });
  }

  /** The work gets the program as it is once the wait is over. */
  private inTurn<T>(program: Program, { signal }: JobRun, work: (current: Program) => Promise<T>): Promise<T> {
    return this.locks.holdWhenFree(reconcileLock(program), signal, async () =>
      work((await this.programs.withKeys([program.key])).get(program.key) ?? program),
    );
  }

  private async mendAll(program: Program, mismatches: readonly Mismatch[], signal: AbortSignal): Promise<void> {
    const limit = pLimit(MENDS_AT_ONCE);
    const failed = new AbortController();
    const mend = async (mismatch: Mismatch): Promise<void> => {
      if (signal.aborted || failed.signal.aborted) return;
      await this.mender.mend(program, mismatch.userId, mismatch).catch((error: unknown) => failed.abort(error));
    };
    await Promise.all(mismatches.map((mismatch) => limit(mend, mismatch)));
    signal.throwIfAborted();
    failed.signal.throwIfAborted();
  }

  private async publish(program: Program, mismatches: number): Promise<void> {
    await this.verifications.setMismatches(program.key, mismatches);
    if (mismatches === 0) return;
    this.logger.warn(`Found ${mismatches} mismatches in "${program.id}". Its jobs name them, and a repair mends them.`);
  }
}
