import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { JobRun } from '@daymark/common';
import type { Program } from '@daymark/program';
import { countBits } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { ImportQuery, Survey } from './import.schemas';
import { orderIn } from './reading/dates';
import { FileReader, type BalanceRow, type DaysRow } from './reading/file-reader';
import { faultAt, quoted } from './reading/import-fault';
import { openTable } from './reading/table';
import { StagingRepository } from './staging.repository';
import { UploadRepository, type Upload } from './upload.repository';

const PIECE_BYTES = 16 * 1024;
const ROWS_PER_WRITE = 4000;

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
    const dateOrder = request.dateFormat === undefined ? undefined : orderIn(request.dateFormat);
    const reader = new FileReader(table, {
      calendar: program.rules,
      now: program.now(),
      timeZone: request.timeZone,
      contents: request.contents,
      dateOrder,
    });

    const counts = { rows: 0, skipped: 0, found: 0 };
    let waiting: (DaysRow | BalanceRow)[] = [];
    for await (const row of reader.rows()) {
      counts.rows++;
      if (row === null) counts.skipped++;
      else counts.found += 'bits' in row ? countBits(row.bits) : 1;
      if (row === null || waiting.push(row) < ROWS_PER_WRITE) continue;
      await this.write(upload, waiting);
      waiting = [];
    }
    await this.write(upload, waiting);

    const { kind, header, columns } = table.layout;
    const names = Object.entries(columns).flatMap(([field, index]) =>
      index in header ? [[field, header[index]]] : [],
    );
    return { kind, columns: Object.fromEntries(names) as Survey['columns'], ...counts };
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

  private async write(upload: Upload, rows: readonly (DaysRow | BalanceRow)[]): Promise<void> {
    const days = rows.filter((row) => 'bits' in row);
    const balances = rows.filter((row) => 'line' in row);
    const zones = days.flatMap(({ userId, zone }) =>
      zone === null ? [] : { userId, zone, line: 0, points: null, freezes: null, cards: null },
    );
    await this.staging.addDays(upload, days);
    await this.staging.addOpenings(upload, [...balances, ...zones]);
    const conflict = await this.staging.findConflict(upload, balances);
    if (conflict)
      throw faultAt(
        conflict.line,
        `the user ${quoted(conflict.userId)} has other values than in an earlier row. Keep one row for each user.`,
      );
  }
}
