import { monthColumn, Prisma, rowsTable, USER_ID_COLUMN } from '@daymark/database';
import type { Program } from '@daymark/program';
import { addDays, bitOf, monthOf, type Day, type Member, type UserId } from '@daymark/rules';
import { RETURN_DAYS, type CohortRow } from '../statistics/cohorts';
import type { Query } from './own-connection';

export interface Counted {
  readonly userId: UserId;
  readonly member: Member;
}

/** Counts the cohorts within one snapshot. */
export class CohortCensus {
  /** For each first day: the size, then the returns. */
  private readonly counts = new Map<Day, number[]>();

  constructor(
    private readonly query: Query,
    private readonly program: Program,
  ) {}

  /** The returns come from the month rows, since a record holds only its recent months. */
  async add(members: readonly Counted[]): Promise<void> {
    const questions = members.flatMap(({ userId, member: { firstDay } }) => {
      if (firstDay === null) return [];
      this.count(firstDay, 0, 1);
      return RETURN_DAYS.map((after, index) => {
        const day = addDays(firstDay, after);
        return [userId, monthColumn(monthOf(day)), bitOf(day), firstDay, index + 1];
      });
    });
    const join = (table: string, name: string): Prisma.Sql =>
      Prisma.raw(`LEFT JOIN ${table} AS ${name} FORCE INDEX (PRIMARY)
        ON ${name}.program_key = ${this.program.key} AND ${name}.month = m AND ${name}.user_id = CAST(u AS BINARY)`);
    const returns = await this.query<{ d: Day; i: number; members: number }>(Prisma.sql`
      SELECT d, i, COUNT(*) AS members
      FROM ${rowsTable(questions, { u: USER_ID_COLUMN, m: 'INT', b: 'INT', d: 'INT', i: 'INT' })}
      ${join('user_sign', 's')} ${join('user_sign_history', 'h')}
      WHERE (IFNULL(s.sign_record, 0) | IFNULL(h.sign_record, 0)) & b <> 0 GROUP BY d, i`);
    for (const { d, i, members } of returns) this.count(d, i, members);
  }

  async errors(): Promise<CohortRow[]> {
    const { key } = this.program;
    const stored = await this.query<{ day: Day } & Record<'size' | 'after_1' | 'after_7' | 'after_30', number>>(
      Prisma.sql`SELECT day, size, after_1, after_7, after_30 FROM cohort WHERE program_key = ${key}`,
    );
    for (const { day, size, after_1, after_7, after_30 } of stored) {
      for (const [index, members] of [size, after_1, after_7, after_30].entries()) this.count(day, index, -members);
    }
    return [...this.counts]
      .filter(([, counts]) => counts.some((members) => members !== 0))
      .sort(([a], [b]) => a - b)
      .map(([day, counts]) => [key, day, ...counts]);
  }

  private count(day: Day, index: number, members: number): void {
    const counts = this.counts.get(day) ?? [0, ...RETURN_DAYS.map(() => 0)];
    this.counts.set(day, counts.with(index, (counts[index] ?? 0) + members));
  }
}
