import { describeError, ignore } from '@daymark/common';
import { Programs } from '@daymark/program';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { ArchiveService, isArchiveDue } from './archive.service';

export const LAST_SUCCESS_METRIC = 'archive_last_success_timestamp_seconds';

/**
 * Asks every few seconds whether a month has closed, which costs nothing while none has. So a missed tick,
 * a killed run and a sandbox's clock need no handling of their own.
 */
@Injectable()
export class ArchiveSchedule {
  constructor(
    private readonly programs: Programs,
    private readonly archive: ArchiveService,
    @InjectMetric(LAST_SUCCESS_METRIC) private readonly lastSuccess: Gauge,
  ) {}

  @Task('archive', 'Archives each month once it has closed', '*/5 * * * * *')
  async archiveDuePrograms(signal: AbortSignal): Promise<void> {
    const failures: string[] = [];
    for (const program of this.programs.all().filter(isArchiveDue)) {
      signal.throwIfAborted();
      await this.archive.archiveIfDue(program, { signal, report: ignore }).catch((error: unknown) => {
        failures.push(`Could not archive "${program.id}": ${describeError(error)}`);
      });
    }
    if (failures.length > 0) throw new Error(failures.join('; '));
    if (!this.programs.all().some(isArchiveDue)) this.lastSuccess.setToCurrentTime();
  }
}
