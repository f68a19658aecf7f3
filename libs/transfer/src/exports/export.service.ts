import { Readable } from 'node:stream';
import { chunks } from '@daymark/common';
import { MemberStore, Outbox } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { settleAt, startOf } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { SHEETS } from './export-rows';
import type { ExportQuery } from './export.schemas';
import { FORMATS } from './formats';

const MEMBERS_PER_READ = 200;
const MEMBERS_PER_PIECE = 20;

/** Streams a program out of MySQL. Each member's rows agree with each other, while different members are read at different times. */
@Injectable()
export class ExportService {
  constructor(
    private readonly outbox: Outbox,
    private readonly store: MemberStore,
  ) {}

  async open(program: Program, query: ExportQuery): Promise<Readable> {
    await this.outbox.flushAll();
    return Readable.from(this.pieces(program, query), { objectMode: false });
  }

  private async *pieces(program: Program, { contents, format, since }: ExportQuery): AsyncIterable<string> {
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
        yield body(columns, settled.flatMap(rowsOf));
      }
    }
  }
}
