import { idBytes, idFromBytes, Prisma, rowsTable, type Sql } from '@daymark/database';
import type { Day, DayRange, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FLOWS, type Flow, type Total } from './flows';

const COLUMNS = { p: 'INT', d: 'INT', f: 'VARCHAR(10)', n: 'VARCHAR(40)' };
/** A row that no entry ever has. */
const TURN = { day: 0, flow: 'turn' };

interface RawTotal {
  readonly d: number | bigint;
  readonly flow: Flow;
  readonly total: string;
}

function toTotal({ d, flow, total }: RawTotal): Total {
  return { day: Number(d) as Day, flow, points: BigInt(total) };
}

/** `point_total` and `report_fill`. */
@Injectable()
export class ReportRepository {
  /** All transactions take their rows in one order, against deadlocks. */
  async add(sql: Sql, additions: readonly (readonly [programKey: number, totals: readonly Total[]])[]): Promise<void> {
    const rows = additions
      .flatMap(([key, totals]) => totals.map((total) => ({ key, ...total })))
      .sort((a, b) => a.key - b.key || a.day - b.day || FLOWS.indexOf(a.flow) - FLOWS.indexOf(b.flow))
      .map(({ key, day, flow, points }) => [key, day, flow, String(points)]);
    if (rows.length === 0) return;
    await sql.$executeRaw`
      INSERT INTO point_total (program_key, day, flow, points)
      SELECT p, d, f, CAST(n AS DECIMAL(36, 0)) FROM ${rowsTable(rows, COLUMNS)}
      ON DUPLICATE KEY UPDATE points = points + CAST(n AS DECIMAL(36, 0))`;
  }

  /** All the days before the range come as one: the day before it. */
  async upTo(sql: Sql, programKey: number, { from, to }: DayRange): Promise<Total[]> {
    const rows = await sql.$queryRaw<RawTotal[]>`
      SELECT GREATEST(day, CAST(${from - 1} AS SIGNED)) AS d, flow, CAST(SUM(points) AS CHAR) AS total FROM point_total
      WHERE program_key = ${programKey} AND day <= ${to} GROUP BY d, flow`;
    return rows.map(toTotal);
  }

  async all(sql: Sql, programKey: number): Promise<Total[]> {
    const rows = await sql.$queryRaw<RawTotal[]>`
      SELECT day AS d, flow, CAST(points AS CHAR) AS total FROM point_total WHERE program_key = ${programKey}`;
    return rows.map(toTotal);
  }

  /** Has corrections take turns: a row that was inserted and deleted again stays locked. */
  async lockForCorrection(sql: Sql, programKey: number): Promise<void> {
    await sql.$executeRaw`
      INSERT INTO point_total (program_key, day, flow, points) VALUES (${programKey}, ${TURN.day}, ${TURN.flow}, 0)
      ON DUPLICATE KEY UPDATE points = 0`;
    await sql.$executeRaw`
      DELETE FROM point_total WHERE program_key = ${programKey} AND day = ${TURN.day} AND flow = ${TURN.flow}`;
  }

  async isFilling(sql: Sql, programKey: number): Promise<boolean> {
    return (await sql.reportFill.count({ where: { programKey } })) > 0;
  }

  /** For each program whose report is still being filled, the last member whose past it has. */
  async lockFills(
    sql: Sql,
    programKeys: readonly number[],
    mode: 'FOR UPDATE' | 'LOCK IN SHARE MODE',
  ): Promise<Map<number, UserId>> {
    const rows = await sql.$queryRaw<{ program_key: number | bigint; through_user: Uint8Array }[]>`
      SELECT program_key, through_user FROM report_fill WHERE program_key IN (${Prisma.join(programKeys)}) ${Prisma.raw(mode)}`;
    return new Map(rows.map((row) => [Number(row.program_key), idFromBytes(row.through_user)]));
  }

  async moveFill(sql: Sql, programKey: number, through: UserId | null): Promise<void> {
    const where = { programKey };
    if (through === null) await sql.reportFill.deleteMany({ where });
    else await sql.reportFill.updateMany({ where, data: { throughUser: idBytes(through) } });
  }
}
