import { Prisma, rowsTable, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { MINUTE_MS } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Counts } from './ranking';
import { BOARDS, scopeOf, type Scope, type View } from './scope';
import type { Tally } from './tally';

export type CountRow = [
  programKey: number,
  board: number,
  period: number,
  expiresAt: number,
  value: number,
  delta: number,
];

const COLUMNS = { p: 'INT', b: 'INT', d: 'INT', e: 'INT', v: 'INT', n: 'INT' };
/** No member's today is further behind the program's. */
const ZONE_SPREAD_DAYS = 2;
const NO_BOARD = -1;

function inKeyOrder(a: CountRow, b: CountRow): number {
  return a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3] || a[4] - b[4];
}

/** The rows of the scopes that are alive. */
function rowsOf(view: View): Prisma.Sql {
  const { program, board, now, day } = view;
  const ofBoard = Prisma.sql`board_count WHERE program_key = ${program.key} AND board = ${BOARDS.indexOf(board)}`;
  if (board !== 'streak') return Prisma.sql`${ofBoard} AND period = ${scopeOf(view).period}`;
  return Prisma.sql`${ofBoard} AND period >= ${day - ZONE_SPREAD_DAYS}
    AND (expires_at > ${Math.floor(now / MINUTE_MS)} OR period > ${program.rules.endsOn})`;
}

export function rowsOfTallies(tallies: readonly Tally[]): CountRow[] {
  const rows: CountRow[] = [];
  for (const { program, scopes } of tallies) {
    for (const { scope, deltas } of scopes) {
      for (const [value, delta] of deltas) {
        if (delta !== 0)
          rows.push([program.key, BOARDS.indexOf(scope.board), scope.period, scope.expiresAt, value, delta]);
      }
    }
  }
  return rows;
}

/** `board_count`: how many members have each value. */
@Injectable()
export class CountRepository {
  /** The statements that store tallies. */
  adding(tallies: readonly Tally[]): Prisma.Sql[] {
    const rows = rowsOfTallies(tallies).sort(inKeyOrder);
    return this.addingRows(
      rows,
      rows.filter((row) => row[5] < 0),
    );
  }

  /** Drops those of `mayEmpty` that come to zero. All transactions take their rows in one order, against deadlocks. */
  addingRows(rows: CountRow[], mayEmpty: readonly CountRow[]): Prisma.Sql[] {
    if (rows.length === 0) return [];
    const upsert = Prisma.sql`
      INSERT INTO board_count (program_key, board, period, expires_at, value, members)
      SELECT p, b, d, e, v, n FROM ${rowsTable(rows.sort(inKeyOrder), COLUMNS)}
      ON DUPLICATE KEY UPDATE members = members + n`;

    if (mayEmpty.length === 0) return [upsert];
    const dropEmpty = Prisma.sql`
      DELETE board_count FROM ${rowsTable(mayEmpty, COLUMNS)} STRAIGHT_JOIN board_count FORCE INDEX (PRIMARY)
        ON program_key = p AND board = b AND period = d AND expires_at = e AND value = v
      WHERE members = 0`;
    return [upsert, dropEmpty];
  }

  async stored(sql: Sql, { key }: Program): Promise<CountRow[]> {
    const rows = await sql.boardCount.findMany({ where: { programKey: key } });
    return rows.map(({ board, period, expiresAt, value, members }) => [key, board, period, expiresAt, value, members]);
  }

  /** Two recounts would add the difference twice. A row that was inserted and deleted stays locked until the commit. */
  async lockForRecount(sql: Sql, { key }: Program): Promise<void> {
    const row: CountRow = [key, NO_BOARD, 0, 0, 0, 0];
    for (const statement of this.addingRows([row], [row])) await sql.$executeRaw(statement);
  }

  async counts(sql: Sql, view: View): Promise<Counts> {
    const rows = await sql.$queryRaw<{ v: number | bigint; n: number | bigint }[]>`
      SELECT ABS(value) AS v, CAST(SUM(SIGN(value) * members) AS SIGNED) AS n FROM ${rowsOf(view)}
      GROUP BY v HAVING n > 0 ORDER BY v DESC`;
    return rows.map(({ v, n }) => ({ value: Number(v), members: Number(n) }));
  }

  /** The scopes that are alive and have a member with at least this value. */
  async scopesReaching(sql: Sql, view: View, value: number): Promise<Scope[]> {
    const rows = await sql.$queryRaw<{ period: number; expires_at: number }[]>`
      SELECT DISTINCT period, expires_at FROM ${rowsOf(view)} AND value >= ${value}`;
    return rows.map(({ period, expires_at }) => ({ board: view.board, period, expiresAt: expires_at }));
  }
}
