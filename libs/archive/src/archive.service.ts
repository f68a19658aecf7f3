import { partOf, type JobRun } from '@daymark/common';
import { JobKinds } from '@daymark/jobs';
import { MonthEnd, type Drained } from '@daymark/member-store';
import { ProgramRepository, Programs, type Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { earlier, formatMonth, lastClosedMonth, parseMonth, type Month } from '@daymark/rules';
import { Injectable, Logger } from '@nestjs/common';

const RECORDS_SHARE = 0.9;

export interface Archived extends Drained {
  readonly through: string;
  /** Rows moved to the history table. */
  readonly moved: number;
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
    private readonly programs: Programs,
    private readonly programRows: ProgramRepository,
    private readonly monthEnd: MonthEnd,
    kinds: JobKinds,
  ) {
    kinds.register<{ month?: string }>('archive', (program, { month }, run) =>
      this.archiveNow(program, month === undefined ? undefined : parseMonth(month), run),
    );
  }

  /** Waits for a run that is in progress. Months that have not ended everywhere are left alone. */
  private archiveNow(program: Program, upTo: Month | undefined, run: JobRun): Promise<Archived> {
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

  private async archive(program: Program, upTo: Month | undefined, run: JobRun): Promise<Archived> {
    const closed = lastClosedMonth(program.now(), program.rules);
    const through = earlier(upTo ?? closed, closed);
    const drained = await this.monthEnd.shortenRecords(program, through, partOf(run, 0, RECORDS_SHARE));
    await this.monthEnd.dropOldDayBitmaps(program, through);
    const moved = await this.monthEnd.moveOldRows(program, through, run.signal);
    const result = { through: formatMonth(through), ...drained, moved };

    await this.programRows.markArchived(program.key, through);
    await this.programs.refresh();
    this.logger.log(
      `Archived "${program.id}" through ${result.through}: ${result.members} members, ${result.moved} old rows`,
    );
    return result;
  }
}
