import { Prisma } from '@daymark/database';
import type { Program } from '@daymark/program';
import { NEW_MEMBER } from '@daymark/rules';
import { rowsOfTallies, type CountRow } from '../boards/count.repository';
import { BOARDS } from '../boards/scope';
import { Tally } from '../boards/tally';
import type { Counted } from './cohort-census';
import type { Query } from './own-connection';

/** Counts the boards within one snapshot. */
export class BoardCensus {
  private readonly tally: Tally;

  constructor(
    private readonly query: Query,
    private readonly program: Program,
  ) {
    this.tally = new Tally(program, () => Infinity);
  }

  add(members: readonly Counted[]): void {
    for (const { userId, member } of members) this.tally.add({ userId, before: NEW_MEMBER, after: member, at: 0 });
  }

  async errors(): Promise<CountRow[]> {
    const { key } = this.program;
    const stored = await this.query<Record<'board' | 'period' | 'expires_at' | 'value' | 'members', number>>(
      Prisma.sql`SELECT board, period, expires_at, value, members FROM board_count WHERE program_key = ${key}`,
    );
    const terms = [
      ...stored.map((row): CountRow => [key, row.board, row.period, row.expires_at, row.value, -row.members]),
      // A record holds only its recent months.
      ...rowsOfTallies([this.tally]).filter(([, board]) => BOARDS[board] !== 'month'),
      ...(await this.countMonths()),
    ];

    const sums = new Map<string, CountRow>();
    for (const row of terms) {
      const name = row.slice(0, 5).join();
      const sum = sums.get(name);
      if (sum) sum[5] += row[5];
      else sums.set(name, row);
    }
    return [...sums.values()].filter((row) => row[5] !== 0);
  }

  /** A member's month can have a row in both tables, and then counts once. */
  private async countMonths(): Promise<CountRow[]> {
    const { key } = this.program;
    const rows = await this.query<{ month: number; days: number; members: number }>(Prisma.sql`
      SELECT s.month, BIT_COUNT(s.sign_record | COALESCE(h.sign_record, 0)) AS days, COUNT(*) AS members
      FROM user_sign AS s LEFT JOIN user_sign_history AS h USING (program_key, month, user_id)
      WHERE s.program_key = ${key} GROUP BY s.month, days
      UNION ALL
      SELECT h.month, BIT_COUNT(h.sign_record) AS days, COUNT(*)
      FROM user_sign_history AS h LEFT JOIN user_sign AS s USING (program_key, month, user_id)
      WHERE h.program_key = ${key} AND s.sign_record IS NULL GROUP BY h.month, days`);
    const board = BOARDS.indexOf('month');
    return rows
      .filter(({ days }) => days > 0)
      .map(({ month, days, members }): CountRow => [key, board, month, 0, days, members]);
  }
}
