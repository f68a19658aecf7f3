import { Database, idBytes, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { needsRecount, type Month, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { NOT_STORED } from './codec/record';
import { HistoryRepository } from './mysql/history.repository';
import { MemberRepository, type MemberFilter, type MemberRow, type Versioned } from './mysql/member.repository';
import { MonthRepository } from './mysql/month.repository';
import { StateLoader } from './mysql/state-loader';
import { Outbox } from './outbox/outbox';
import type { MemberState, Needs } from './step';

export interface LookUpNeeds extends Needs {
  /** Without this, a member has only the months in their record. With months, they have only those. */
  readonly history?: 'whole' | 'to settle' | readonly Month[];
}

export interface ScanOptions extends LookUpNeeds {
  /** How many members a page looks at. */
  readonly size: number;
  /** Begins behind this id, in the order of the ids' bytes. */
  readonly after?: UserId;
  /** Ends with this id. */
  readonly through?: UserId;
  /** Asked again for each page. */
  readonly where?: () => MemberFilter;
  /** A snapshot for the whole scan. Otherwise each page is one of its own. */
  readonly within?: Sql;
}

/** Reads many members from MySQL, without locking any. */
@Injectable()
export class MemberScanner {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
    private readonly histories: HistoryRepository,
    private readonly states: StateLoader,
  ) {}

  /** In the order asked. A user who is no member has version 0. */
  lookUp(program: Program, userIds: readonly UserId[], needs: LookUpNeeds, within?: Sql): Promise<MemberState[]> {
    return this.inSnapshot(needs, within, async (sql) => {
      const found = new Map((await this.members.find(sql, program, userIds)).map((row) => [row.userId, row]));
      const rows = userIds.map((userId) => found.get(userId) ?? { ...NOT_STORED, userId });
      return this.complete(sql, program, rows, needs);
    });
  }

  async *scan(
    program: Program,
    { size, after: first, through, where, within, ...needs }: ScanOptions,
  ): AsyncGenerator<MemberState[]> {
    const end = through === undefined ? null : idBytes(through);
    const isPast = (id: Uint8Array): boolean => end !== null && end.compare(id) < 0;
    for (let after = Buffer.from(first ?? '') as Uint8Array | null; after !== null;) {
      const start: Uint8Array = after;
      yield await this.inSnapshot(needs, within, async (sql) => {
        const { rows, last } = await this.members.stretch(sql, program, where?.() ?? {}, start, size);
        const states = await this.complete(
          sql,
          program,
          rows.filter(({ userId }) => !isPast(idBytes(userId))),
          needs,
        );
        after = last === null || isPast(last) ? null : last;
        return states;
      });
    }
  }

  list(program: Program, filter: MemberFilter, after?: UserId, through?: UserId): Promise<Versioned[]> {
    return this.database.use((sql) => this.members.between(sql, program, filter, after, through));
  }

  async cut(program: Program, size: number): Promise<UserId[]> {
    const ends: UserId[] = [];
    for (;;) {
      const end = await this.database.use((sql) => this.members.nthAfter(sql, program, ends.at(-1), size));
      if (end === undefined) return ends;
      ends.push(end);
    }
  }

  async hasMembers(program: Program): Promise<boolean> {
    const isInMysql = (): Promise<boolean> => this.database.use((sql) => this.members.any(sql, program));
    return (await isInMysql()) || this.outbox.flushAll().then(isInMysql);
  }

  private inSnapshot<T>(
    { history, entries }: LookUpNeeds,
    within: Sql | undefined,
    read: (sql: Sql) => Promise<T>,
  ): Promise<T> {
    if (within) return read(within);
    return (history ?? entries) ? this.database.transaction(read, 'RepeatableRead') : this.database.use(read);
  }

  private async complete(
    sql: Sql,
    program: Program,
    rows: MemberRow[],
    { history, ...needs }: LookUpNeeds,
  ): Promise<MemberState[]> {
    let loaded = rows;
    if (history === 'whole' || needs.entries === 'all') {
      loaded = await this.histories.load(sql, program, rows);
    } else if (history === 'to settle') {
      const behind = rows.filter(({ member }) => needsRecount(member, program.rules));
      const whole = new Map((await this.histories.load(sql, program, behind)).map((row) => [row.userId, row]));
      loaded = rows.map((row) => whole.get(row.userId) ?? row);
    } else if (history) {
      const stored = await this.months.find(
        sql,
        program,
        rows.map(({ userId }) => userId),
        history,
      );
      loaded = rows.map((row) => ({ ...row, member: { ...row.member, months: stored.get(row.userId)?.months ?? [] } }));
    }
    // Nothing is given here, so the stock as it was last read will do.
    const stockLeft = program.rules.stock;
    return this.states.load(
      sql,
      program,
      loaded.map((row) => ({ row: history ? { ...row, member: { ...row.member, stockLeft } } : row, ...needs })),
    );
  }
}
