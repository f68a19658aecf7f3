import { Chores, describeError, ignore } from '@daymark/common';
import { Programs } from '@daymark/program';
import { Injectable, Logger, type BeforeApplicationShutdown } from '@nestjs/common';
import { Cron } from '@nestjs/schedule';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Gauge } from 'prom-client';
import { ArchiveService, isArchiveDue } from './archive.service';

export const LAST_SUCCESS_METRIC = 'archive_last_success_timestamp_seconds';

/**
 * Asks every few seconds whether a month has closed, which costs nothing while none has. So a missed tick,
 * a killed run and a sandbox's clock need no handling of their own.
 */
@Injectable()
export class ArchiveSchedule implements BeforeApplicationShutdown {
  private readonly logger = new Logger('Archive');
  private readonly stopping = new AbortController();
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly chores: Chores,
    private readonly programs: Programs,
    private readonly archive: ArchiveService,
    @InjectMetric(LAST_SUCCESS_METRIC) private readonly lastSuccess: Gauge,
  ) {}

  @Cron('*/5 * * * * *', { waitForCompletion: true })
  tick(): Promise<void> {
    if (this.chores.areHere) this.running = this.archiveDuePrograms();
    return this.running;
  }

  /** The scheduler does not wait for a run. */
  async beforeApplicationShutdown(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  private async archiveDuePrograms(): Promise<void> {
    const { signal } = this.stopping;
    for (const program of this.programs.all().filter(isArchiveDue)) {
      if (signal.aborted) return;
      await this.archive.archiveIfDue(program, { signal, report: ignore }).catch((error: unknown) => {
        if (!signal.aborted)
          this.logger.warn(`Could not archive "${program.id}", and will retry: ${describeError(error)}`);
      });
    }
    if (!this.programs.all().some(isArchiveDue)) this.lastSuccess.setToCurrentTime();
  }
}
