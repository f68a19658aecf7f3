import { Readable } from 'node:stream';
import { chunks } from '@daymark/common';
import { MemberStore, Outbox } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { settleAt, startOf } from '@daymark/rules';
import { Threads, type Stream } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { SHEETS } from './export-rows';
import type { ExportQuery } from './export.schemas';
import { FORMATS } from './formats';

const MEMBERS_PER_READ = 200;
const MEMBERS_PER_PIECE = 20;

/** Streams a program out of MySQL. Each member's rows agree with each other, while different members are read at different times. */
@Injectable()
export class ExportService {
  private readonly piecesFromWorker: Stream<[string, ExportQuery], string>;

  constructor(
    private readonly outbox: Outbox,
    private readonly programs: Programs,
    private readonly store: MemberStore,
    threads: Threads,
  ) {
    this.piecesFromWorker = threads.streamOnWorker('export', (input) => this.pieces(...input));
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
  ): AsyncIterable<string> {
    // The caller may have moved a sandbox's clock a moment ago.
    await this.programs.refresh();
    const program = await this.programs.get(programId);
    const [{ columns, needs, rowsOf }, { head, body }] = [SHEETS[contents], FORMATS[format]];
    const changedSince = since === undefined ? 0 : startOf(since, null, program.rules);
    yield head(columns);
    for await (const page of this.store.scan(program, {
      ...needs,
      size: MEMBERS_PER_READ,
      where: () => ({ changedSince }),
    })) {
      for (const part of chunks(page, MEMBERS_PER_PIECE)) {
        const settled = part.map((state) => ({
          ...state,
          program,
          member: settleAt(state.member, program.now(), program.rules).member,
        }));
        yield body(
          columns,
          settled.flatMap((member) => rowsOf(member, { from, to, kinds: kind })),
        );
      }
    }
  }
}
