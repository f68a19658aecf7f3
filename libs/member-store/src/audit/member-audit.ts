import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import type { DayRange } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Warmer } from '../cache/warmer';
import { Recovery } from '../recovery/recovery';
import type { Mismatch } from './audit';
import { Auditor, type Search, type Searched } from './auditor';
import { BitmapRepository } from './bitmap.repository';
import { MemberMender } from './member-mender';

/** Leaves most of the slow path to requests. */
const MENDS_AT_ONCE = 3;

/** The port for work that must see the two stores apart. */
@Injectable()
export class MemberAudit {
  constructor(
    private readonly auditor: Auditor,
    private readonly mender: MemberMender,
    private readonly bitmaps: BitmapRepository,
    private readonly warmer: Warmer,
    private readonly recovery: Recovery,
  ) {}

  /** Waits until MySQL has caught up, if it has gone back in time. */
  awaitRecovery(signal: AbortSignal): Promise<void> {
    return this.recovery.finished(signal);
  }

  /** Finds the members about whom Redis and MySQL differ. */
  compare(program: Program, search: Pick<Search, 'range' | 'isQuick'>, run: JobRun): Promise<Searched> {
    return this.auditor.search(program, search, run);
  }

  /** A range narrows the search. Whoever it finds is mended whole. */
  mend(program: Program, range: DayRange | null, run: JobRun): Promise<Searched> {
    const search: Search = {
      range,
      mend: (mismatches) => this.mendAll(program, mismatches, run.signal),
      clearBits: (shard, day, slots) => this.bitmaps.clear(shard, day, slots),
    };
    return this.auditor.search(program, search, run);
  }

  /** Drops all that Redis holds of a program, fills it again from MySQL, and returns with how many members. */
  rebuild(program: Program, run: JobRun): Promise<number> {
    return this.warmer.rebuild(program, run);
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
}
