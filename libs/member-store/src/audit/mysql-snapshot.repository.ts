import { idBytes, idFromBytes, monthColumn, monthFromColumn, Prisma, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { bitOf, monthOf, span, type DayRange, type Month, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { toMonthSnapshot, toRowSnapshot, type RawMember, type RawMonth } from './snapshot-rows';
import { emptySnapshot, type MysqlSnapshot } from './snapshots';

const MONTH_TABLES = ['user_sign', 'user_sign_history'].map((table) => Prisma.raw(table));
const USERS_PER_PAGE = 1000;

export interface UserPage {
  readonly userIds: readonly UserId[];
  /** Where the next page begins. Null after the last. */
  readonly next: UserId | null;
}

function among(program: Program, userIds: readonly UserId[]): Prisma.Sql {
  return Prisma.sql`program_key = ${program.key} AND user_id IN (${Prisma.join(userIds.map(idBytes))})`;
}

/** Reads what MySQL holds about users as it is, however damaged. A null range means everything, the ledger too. */
@Injectable()
export class MysqlSnapshotRepository {
  /** The parts agree with each other only within a snapshot, or under the members' locks. */
  async find(
    sql: Sql,
    program: Program,
    userIds: readonly UserId[],
    range: DayRange | null,
  ): Promise<(userId: UserId) => MysqlSnapshot> {
    const found = new Map(userIds.map((userId) => [userId, emptySnapshot()]));
    const inMysqlOf = (userId: UserId): MysqlSnapshot => found.get(userId) ?? emptySnapshot();
    if (userIds.length === 0) return inMysqlOf;
    const chosen = among(program, userIds);

    const rows = await sql.$queryRaw<RawMember[]>`
      SELECT user_id, record, version, points, total_days, streak FROM member WHERE ${chosen}`;
    for (const row of rows) inMysqlOf(idFromBytes(row.user_id)).row = toRowSnapshot(row);

    for (const month of await this.monthsIn(sql, program, range)) {
      const selects = MONTH_TABLES.map(
        (table) => Prisma.sql`
          SELECT user_id, month, sign_record, made_up, frozen, sign_days, paid_days, rewards, bookings, odd_seconds
          FROM ${table} WHERE month = ${monthColumn(month)} AND ${chosen}`,
      );
      // One statement, so that a row on its way from one table to the other is seen once.
      for (const row of await sql.$queryRaw<RawMonth[]>(Prisma.join(selects, ' UNION ALL '))) {
        inMysqlOf(idFromBytes(row.user_id)).months.push(toMonthSnapshot(row));
      }
    }

    if (range !== null) return inMysqlOf;
    const sums = await sql.$queryRaw<{ user_id: Uint8Array; total: number | bigint }[]>`
      SELECT user_id, CAST(SUM(points) AS SIGNED) AS total FROM ledger WHERE ${chosen} GROUP BY user_id`;
    for (const { user_id, total } of sums) inMysqlOf(idFromBytes(user_id)).ledgerSum = Number(total);
    return inMysqlOf;
  }

  /** The next users of whom any table knows. With a range, only those who have a counted day in it. */
  async page(sql: Sql, program: Program, range: DayRange | null, after: UserId | null): Promise<UserPage> {
    const limit = Prisma.raw(`ORDER BY user_id LIMIT ${USERS_PER_PAGE}`);
    const rest = Prisma.sql`program_key = ${program.key} AND user_id > ${Buffer.from(after ?? '')}`;
    const sources = (range === null ? ['member', 'ledger'] : []).map(
      (table) => Prisma.sql`(SELECT DISTINCT user_id, 1 AS hit FROM ${Prisma.raw(table)} WHERE ${rest} ${limit})`,
    );
    for (const month of await this.monthsIn(sql, program, range)) {
      // Not a filter, so that a query's work is bounded however few rows have such a day.
      const hit = range === null ? Prisma.sql`1` : Prisma.sql`(sign_record & ${maskOf(month, range)}) > 0`;
      for (const table of MONTH_TABLES) {
        sources.push(
          Prisma.sql`(SELECT user_id, ${hit} AS hit FROM ${table} WHERE month = ${monthColumn(month)} AND ${rest} ${limit})`,
        );
      }
    }
    const rows = await sql.$queryRaw<{ user_id: Uint8Array; hit: number | bigint }[]>`
      SELECT user_id, MAX(hit) AS hit FROM (${Prisma.join(sources, ' UNION ALL ')}) AS known GROUP BY user_id ${limit}`;
    const last = rows[USERS_PER_PAGE - 1];
    return {
      userIds: rows.filter(({ hit }) => Number(hit) > 0).map(({ user_id }) => idFromBytes(user_id)),
      next: last ? idFromBytes(last.user_id) : null,
    };
  }

  /** Locks those of the members' rows that exist and are free, and returns whose they are. */
  async lockFreeRows(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<UserId[]> {
    const rows = await sql.$queryRaw<{ user_id: Uint8Array }[]>`
      SELECT user_id FROM member WHERE ${among(program, userIds)} FOR UPDATE SKIP LOCKED`;
    return rows.map(({ user_id }) => idFromBytes(user_id));
  }

  async removeRowHolding(sql: Sql, program: Program, userId: UserId, record: Buffer): Promise<void> {
    await sql.$executeRaw`DELETE FROM member WHERE ${among(program, [userId])} AND record = ${record}`;
  }

  /** The tables are ordered by month, so the months that have rows are found by one seek each. */
  private async monthsIn(sql: Sql, program: Program, range: DayRange | null): Promise<Month[]> {
    if (range !== null) return span(monthOf(range.from), monthOf(range.to));
    const months: Month[] = [];
    for (let after = 0; ;) {
      const seeks = MONTH_TABLES.map(
        (table) => Prisma.sql`
          SELECT MIN(month) AS month FROM ${table} WHERE program_key = ${program.key} AND month > ${after}`,
      );
      const rows = await sql.$queryRaw<{ month: number | bigint | null }[]>(Prisma.join(seeks, ' UNION ALL '));
      after = Math.min(...rows.map(({ month }) => Number(month ?? Infinity)));
      if (after === Infinity) return [...new Set(months)];
      months.push(monthFromColumn(after));
    }
  }
}

function maskOf(month: Month, { from, to }: DayRange): number {
  return span(from, to).reduce((mask, day) => (monthOf(day) === month ? mask | bitOf(day) : mask), 0);
}
