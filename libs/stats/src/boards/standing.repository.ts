import { asBuffer, Database, idFromBytes, monthColumn, Prisma, type Sql } from '@daymark/database';
import { decodeRecord, MemberRepository, MonthRepository } from '@daymark/member';
import { countOf, type Member, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { isAlive, monthScope, streakStandings, TOTAL_SCOPE, type View } from './scope';
import type { ListEntry } from './top-lists';

/** Far below the query time limit, and decoded in a few milliseconds. */
const ROWS_PER_CHUNK = 4000;

/** The first is the member's value now. */
function entriesOf({ board, now, program: { rules } }: View, userId: UserId, member: Member): ListEntry[] {
  if (board === 'total') return [{ scope: TOTAL_SCOPE, userId, value: member.totalDays }];
  return streakStandings(member, rules)
    .filter((standing) => isAlive(standing, now, rules))
    .map((standing) => ({ scope: standing, userId, value: standing.value }));
}

/** The entries that members have earned on a board, by MySQL's own rows. */
@Injectable()
export class StandingRepository {
  constructor(
    private readonly database: Database,
    private readonly members: MemberRepository,
    private readonly months: MonthRepository,
  ) {}

  /** Each member's value now. Those at zero are left out. */
  async find(sql: Sql, view: View, userIds: readonly UserId[]): Promise<ListEntry[]> {
    const { program, board, month } = view;
    const entries =
      board === 'month'
        ? [...(await this.months.find(sql, program, userIds, [month]))].map(([userId, { months }]) => ({
            scope: monthScope(month),
            userId,
            value: countOf(months, month),
          }))
        : (await this.members.find(sql, program, userIds)).flatMap(
            ({ userId, member }) => entriesOf(view, userId, member)[0] ?? [],
          );
    return entries.filter(({ value }) => value > 0);
  }

  /** Goes through the whole board, and passes over the members whose stored value is below `least()`. */
  async *scan(view: View, least: () => number): AsyncGenerator<ListEntry[]> {
    const ofProgram = Prisma.sql`program_key = ${view.program.key}`;
    if (view.board !== 'month') {
      const column = view.board === 'total' ? 'total_days' : 'streak';
      const source = Prisma.sql`member WHERE ${ofProgram}`;
      for await (const rows of this.chunks<Uint8Array>(source, 'record', column, least)) {
        yield rows.flatMap(([userId, record]) => entriesOf(view, userId, decodeRecord(asBuffer(record)).member));
      }
      return;
    }
    const scope = monthScope(view.month);
    for (const table of ['user_sign', 'user_sign_history']) {
      const source = Prisma.sql`${Prisma.raw(table)} WHERE ${ofProgram} AND month = ${monthColumn(view.month)}`;
      for await (const rows of this.chunks<number>(source, 'sign_days', 'sign_days', least)) {
        yield rows.map(([userId, value]) => ({ scope, userId, value }));
      }
    }
  }

  /** Finds each chunk's end first, so that a query's work is bounded however few rows pass the filter. */
  private async *chunks<T>(
    source: Prisma.Sql,
    selected: string,
    filtered: string,
    least: () => number,
  ): AsyncGenerator<[UserId, T][]> {
    for (let after: Uint8Array | undefined = Buffer.alloc(0); after !== undefined;) {
      const rest: Prisma.Sql = Prisma.sql`${source} AND user_id > ${after}`;
      const [last] = await this.database.use(
        (sql) => sql.$queryRaw<{ user_id: Uint8Array }[]>`
          SELECT user_id FROM ${rest} ORDER BY user_id LIMIT 1 OFFSET ${Prisma.raw(String(ROWS_PER_CHUNK - 1))}`,
      );
      const rows = await this.database.use(
        (sql) => sql.$queryRaw<{ user_id: Uint8Array; selected: T }[]>`
          SELECT user_id, ${Prisma.raw(selected)} AS selected FROM ${rest}
          ${last ? Prisma.sql`AND user_id <= ${last.user_id}` : Prisma.empty} AND ${Prisma.raw(filtered)} >= ${least()}`,
      );
      yield rows.map((row) => [idFromBytes(row.user_id), row.selected]);
      after = last?.user_id;
    }
  }
}
