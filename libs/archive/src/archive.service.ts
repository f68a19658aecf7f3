import type { JobRun } from '@daymark/common';
import { bucketRanges, BulkRecordRepository, DAY_BITMAP_MONTHS, Spaces } from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import { ProgramRepository, Programs, type Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { addMonths, earlier, formatMonth, lastClosedMonth, span, type Month } from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';
import { MonthDrainer, type Drained } from './month-drainer';
import { OldMonthRepository } from './old-month.repository';

const MONTHS_IN_USER_SIGN = 12;

export interface Archived extends Drained {
  readonly through: string;
  /** Rows moved to `user_sign_history`. */
  moved: number;
}

export function isArchiveDue(program: Program): boolean {
  return program.archivedThrough < lastClosedMonth(program.now(), program.rules);
}

/** The month-end job. Every step can be repeated, so a run that was cut short is simply run again. */
@Injectable()
export class ArchiveService {
  private readonly logger = new Logger('Archive');

  constructor(
    private readonly locks: Locks,
    private readonly outbox: Outbox,
    private readonly programs: Programs,
    private readonly programRows: ProgramRepository,
    private readonly spaces: Spaces,
    private readonly records: BulkRecordRepository,
    private readonly drainer: MonthDrainer,
    private readonly oldMonths: OldMonthRepository,
  ) {}

  /** Waits for a run that is in progress. Months that have not ended everywhere are left alone. */
  archiveNow(program: Program, upTo: Month | undefined, run: JobRun): Promise<Archived> {
    return this.locks.holdWhenFree(`archive:${program.key}`, run.signal, () => this.archive(program, upTo, run));
  }

  archiveIfDue({ key, id }: Program, run: JobRun): Promise<void> {
    return this.locks.holdIfFree(`archive:${key}`, async () => {
      // Another replica may have just finished.
      await this.programs.refresh();
      const program = this.programs.cached(id);
      if (program?.key === key && isArchiveDue(program)) await this.archive(program, undefined, run);
    });
  }

  private async archive(program: Program, upTo: Month | undefined, { signal, report }: JobRun): Promise<Archived> {
    const closed = lastClosedMonth(program.now(), program.rules);
    const through = earlier(upTo ?? closed, closed);
    const result: Archived = { through: formatMonth(through), members: 0, restored: 0, moved: 0 };

    await this.outbox.flushAll();
    const spaces = await this.spaces.openAll(program.key);
    const pieces = spaces.flatMap((space) => bucketRanges(space).map((range) => ({ space, range })));
    for (const [index, { space, range }] of pieces.entries()) {
      signal.throwIfAborted();
      await this.drainer.drain(program, space.partition, range, through, result);
      report((0.9 * (index + 1)) / pieces.length);
    }

    // Day bitmaps are written up to 12 months back, so none is older than this.
    const oldest = addMonths(program.archivedThrough, -DAY_BITMAP_MONTHS - 1);
    const expired = span(oldest, addMonths(through, -DAY_BITMAP_MONTHS));
    for (const space of spaces.filter(({ slots }) => slots > 0)) {
      for (const month of expired) await this.records.dropDayBitmaps(space, month);
    }

    for (let moved = -1; moved !== 0; result.moved += moved) {
      signal.throwIfAborted();
      moved = await this.oldMonths.moveSome(program, addMonths(through, -MONTHS_IN_USER_SIGN));
    }

    await this.programRows.markArchived(program.key, through);
    await this.programs.refresh();
    this.logger.log(
      `Archived "${program.id}" through ${result.through}: ${result.members} members, ${result.moved} old rows`,
    );
    return result;
  }
}
