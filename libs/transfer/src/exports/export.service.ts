import { Readable } from 'node:stream';
import { MemberStore, Outbox } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { settleAt, startOf } from '@daymark/rules';
import { Threads, type Stream } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { SHEETS } from './export-rows';
import type { ExportQuery } from './export.schemas';
import { FORMATS } from './formats';

const MEMBERS_PER_READ = 100;
/** Nobody waits for an export as they do for a check-in. */
const REST_FACTOR = 12;

/** Streams a program out of MySQL. Each member's rows agree with each other, while different members are read at different times. */
@Injectable()
export class ExportService {
  private readonly piecesFromWorker: Stream<[string, ExportQuery], string>;

  constructor(
    private readonly outbox: Outbox,
    private readonly programs: Programs,
    private readonly store: MemberStore,
    private readonly threads: Threads,
  ) {
    this.piecesFromWorker = threads.streamOnWorker('export', (input, stopping) => this.pieces(...input, stopping));
  }

  async open(program: Program, query: ExportQuery): Promise<Readable> {
    await this.outbox.flushAll();
    return Readable.from(this.piecesFromWorker([program.id, query], new AbortController().signal), {
      objectMode: false,
    });
  }

  private async *pieces(
    programId: string,
    { contents, format, since, from, to, kind }: ExportQuery,
    stopping: AbortSignal,
  ): AsyncIterable<string> {
    // The caller may have moved a sandbox's clock a moment ago.
    await this.programs.refresh();
    const program = await this.programs.get(programId);
    const [{ columns, needs, rowsOf }, { head, body }] = [SHEETS[contents], FORMATS[format]];
    const changedSince = since === undefined ? 0 : startOf(since, null, program.rules);
    yield head(columns);
    let startedAt = performance.now();
    for await (const page of this.store.scan(program, {
      ...needs,
      size: MEMBERS_PER_READ,
      where: () => ({ changedSince }),
    })) {
      const rows = page.flatMap((state) => {
        const { member } = settleAt(state.member, program.now(), program.rules);
        return rowsOf({ ...state, program, member }, { from, to, kinds: kind });
      });
      const piece = body(columns, rows);
      await this.threads.restAfter(startedAt, REST_FACTOR, stopping);
      yield piece;
      startedAt = performance.now();
    }
  }
}
