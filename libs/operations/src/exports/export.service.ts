import { Readable } from 'node:stream';
import { chunks } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { HistoryRepository, LedgerRepository, MemberRepository, type MemberRow } from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import type { Program } from '@daymark/program';
import { settleAt, startOf, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { SHEETS, type Exported } from './export-rows';
import type { ExportQuery } from './export.schemas';
import { FORMATS } from './formats';

const MEMBERS_PER_READ = 200;
const MEMBERS_PER_PIECE = 20;

/** Streams a program out of MySQL. Each member's rows agree with each other, while different members are read at different times. */
@Injectable()
export class ExportService {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly members: MemberRepository,
    private readonly histories: HistoryRepository,
    private readonly ledger: LedgerRepository,
  ) {}

  async open(program: Program, query: ExportQuery): Promise<Readable> {
    await this.outbox.flushAll();
    return Readable.from(this.pieces(program, query), { objectMode: false });
  }

  private async *pieces(program: Program, { contents, format, since }: ExportQuery): AsyncIterable<string> {
    const [{ columns, rowsOf }, { head, body }] = [SHEETS[contents], FORMATS[format]];
    const changedFrom = since === undefined ? 0 : startOf(since, program.rules.timeZone, program.rules);
    yield head(columns);
    for (let after: UserId | null = '' as UserId; after !== null;) {
      const start: UserId = after;
      const page: { members: Exported[]; last: UserId | null } = await this.database.transaction(async (sql) => {
        const { rows, last } = await this.members.changed(sql, program, start, changedFrom, MEMBERS_PER_READ);
        return { members: await this.load(sql, program, rows, contents), last };
      }, 'RepeatableRead');
      for (const part of chunks(page.members, MEMBERS_PER_PIECE)) yield body(columns, part.flatMap(rowsOf));
      after = page.last;
    }
  }

  private async load(
    sql: Sql,
    program: Program,
    rows: readonly MemberRow[],
    contents: ExportQuery['contents'],
  ): Promise<Exported[]> {
    const histories = await this.histories.loadMany(sql, program, contents === 'balances' ? [] : rows);
    const entries = await this.ledger.allForMany(
      sql,
      program,
      contents === 'ledger' ? rows.map(({ userId }) => userId) : [],
    );
    return rows.map(({ userId, ...stored }) => {
      const { member, version, rewards } = histories.get(userId) ?? { ...stored, rewards: new Map() };
      const settled = settleAt(member, program.now(), program.rules).member;
      return { program, userId, member: settled, version, rewards, entries: entries.get(userId) ?? [] };
    });
  }
}
