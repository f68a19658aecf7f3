import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import type { ImportQuery, Survey } from './import.schemas';
import { orderIn } from './reading/dates';
import { FileReader } from './reading/file-reader';
import { BadRows, ImportFault, quoted, RowFault } from './reading/import-fault';
import { chooseLayout, describeLayout } from './reading/layout';
import { showRow } from './reading/rows';
import { openTable } from './reading/table';
import { StagingBatch } from './staging-batch';
import { StagingRepository } from './staging.repository';
import { UploadRepository, type Upload } from './upload.repository';

const PIECE_BYTES = 16 * 1024;
const ROWS_PER_WRITE = 4000;
const SAMPLE_ROWS = 5;

export interface ImportRequest extends ImportQuery {
  readonly importId: number;
  readonly bytes: number;
}

/** Reads and checks a whole file into the staging table. No member changes here. */
@Injectable()
export class FileStager {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly staging: StagingRepository,
  ) {}

  async stage(program: Program, request: ImportRequest, run: JobRun): Promise<Survey> {
    const upload = { programKey: program.key, importId: request.importId };
    const table = await openTable(() => this.read(upload, request.bytes, run), request);
    const layout = await chooseLayout(table, request);
    const dateOrder = request.dateFormat === undefined ? undefined : orderIn(request.dateFormat);
    const reader = new FileReader(table, layout, {
      ...request,
      calendar: program.rules,
      now: program.now(),
      dateOrder,
    });

    const counts = { rows: 0, skipped: 0, found: 0 };
    const sample: object[] = [];
    const badRows = new BadRows();
    let batch = new StagingBatch();
    try {
      for await (const row of reader.rows()) {
        if (row.kind === 'bad') {
          badRows.add(row.fault);
          continue;
        }
        if (++counts.rows <= SAMPLE_ROWS) sample.push(showRow(row));
        if (row.kind === 'skipped') counts.skipped++;
        else counts.found += batch.add(row);
        if (batch.size < ROWS_PER_WRITE) continue;
        await this.write(upload, batch, badRows);
        batch = new StagingBatch();
      }
    } catch (error) {
      if (!(error instanceof ImportFault)) throw error;
      badRows.add(error.badRows[0]);
    }
    await this.write(upload, batch, badRows);
    const reading = describeLayout(layout, table.header);
    badRows.throwIfAny(reading);
    return { ...reading, ...counts, sample };
  }

  private async *read(upload: Upload, bytes: number, { signal, report }: JobRun): AsyncIterable<Uint8Array> {
    let done = 0;
    for await (const piece of this.uploads.read(upload, PIECE_BYTES)) {
      signal.throwIfAborted();
      yield piece;
      report((done += piece.length) / bytes);
      await yieldToRequests();
    }
  }

  private async write(
    upload: Upload,
    { days, excuses, openings, zones }: StagingBatch,
    badRows: BadRows,
  ): Promise<void> {
    if (badRows.isEmpty) {
      await this.staging.addDays(upload, days);
      await this.staging.addExcuses(upload, excuses);
    }
    await this.staging.addOpenings(upload, [...openings, ...zones]);
    for (const { line, userId } of await this.staging.findConflicts(upload, openings)) {
      const message = `the user ${quoted(userId)} has other values than in an earlier row. Keep one row for each user.`;
      badRows.add(new RowFault('conflicting_rows', message, { userId }).at(line));
    }
  }
}
