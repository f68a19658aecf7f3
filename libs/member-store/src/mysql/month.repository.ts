import {
  idBytes,
  idFromBytes,
  monthColumn,
  monthFromColumn,
  Prisma,
  rowsTable,
  runsTable,
  USER_ID_COLUMN,
  type Sql,
} from '@daymark/database';
import type { Program } from '@daymark/program';
import {
  bitmapOf,
  bitOf,
  countBits,
  DAY_MS,
  daysIn,
  lastClosedMonth,
  mergeBitmaps,
  mergeMonths,
  monthOf,
  withMonth,
  type Day,
  type Member,
  type Month,
  type MonthBitmap,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Change } from '../change';
import {
  bookingOf,
  packDay,
  packedIn,
  packRewards,
  unpackRewards,
  type PlainReward,
  type RewardColumns,
} from '../codec/month-rewards';
import type { AuthorOf } from './author.repository';

/** Some of one member's months, oldest first, with the plain daily rewards. */
export interface Months {
  readonly months: readonly MonthBitmap[];
  readonly rewards: ReadonlyMap<Day, PlainReward>;
}

export const NO_MONTHS: Months = { months: [], rewards: new Map() };

interface RawRow {
  readonly user_id: Uint8Array;
  readonly month: number;
  readonly sign_record: number | bigint;
  readonly made_up: number | bigint;
  readonly frozen: number | bigint;
  readonly paid_days: number;
}

const HEX_COLUMN = 'VARCHAR(1024) CHARACTER SET ascii';
const DAY_COLUMN = 'VARCHAR(32) CHARACTER SET ascii';

const BITMAP_COLUMNS = 'user_id, month, sign_record, made_up, frozen, paid_days';

/** One statement, so that a row on its way from one table to the other is seen once. */
function selecting(
  columns: string,
  program: Program,
  userIds: readonly UserId[],
  months: readonly Month[],
): Prisma.Sql {
  const from = (table: string): Prisma.Sql => Prisma.sql`
    SELECT ${Prisma.raw(columns)}
    FROM ${rowsTable(
      months.map((month) => [monthColumn(month)]),
      { m: 'INT' },
    )}
    STRAIGHT_JOIN JSON_TABLE(${JSON.stringify(userIds)}, '$[*]' COLUMNS (u ${Prisma.raw(USER_ID_COLUMN)} PATH '$')) AS ids
    STRAIGHT_JOIN ${Prisma.raw(table)} FORCE INDEX (PRIMARY)
      ON program_key = ${program.key} AND month = m AND user_id = CAST(u AS BINARY)`;
  return Prisma.sql`${from('user_sign')} UNION ALL ${from('user_sign_history')}`;
}

/** `user_sign` and `user_sign_history`, read as one. */
@Injectable()
export class MonthRepository {
  async find(
    sql: Sql,
    program: Program,
    userIds: readonly UserId[],
    months: readonly Month[],
  ): Promise<Map<UserId, Months>> {
    const found = new Map<UserId, { months: MonthBitmap[]; rewards: Map<Day, PlainReward> }>();
    if (userIds.length === 0 || months.length === 0) return found;
    const columns = `${BITMAP_COLUMNS}, rewards, bookings, odd_seconds`;
    for (const row of await sql.$queryRaw<(RawRow & RewardColumns)[]>(selecting(columns, program, userIds, months))) {
      const userId = idFromBytes(row.user_id);
      const member = found.get(userId) ?? { months: [], rewards: new Map<Day, PlainReward>() };
      const bitmap = toBitmap(row);
      member.months = withMonth(member.months, mergeBitmaps(bitmapOf(member.months, bitmap.month), bitmap));
      const days = daysIn(bitmap.month, bitmap.counted);
      const paid = unpackRewards(days, packedIn(row));
      for (const [index, day] of days.entries()) if (paid[index]) member.rewards.set(day, paid[index]);
      found.set(userId, member);
    }
    return found;
  }

  /** The same without the rewards, which are most of the work. */
  async findBitmaps(
    sql: Sql,
    program: Program,
    userIds: readonly UserId[],
    months: readonly Month[],
  ): Promise<Map<UserId, readonly MonthBitmap[]>> {
    const found = new Map<UserId, readonly MonthBitmap[]>();
    for (const row of await sql.$queryRaw<RawRow[]>(selecting(BITMAP_COLUMNS, program, userIds, months))) {
      const userId = idFromBytes(row.user_id);
      found.set(userId, mergeMonths(found.get(userId) ?? [], [toBitmap(row)]));
    }
    return found;
  }

  /** The members of whom a month's row lacks a day that they have. MySQL compares, so that no rows travel. */
  async findLacking(
    sql: Sql,
    program: Program,
    members: readonly { userId: UserId; member: Member }[],
  ): Promise<Set<UserId>> {
    const rows = members.flatMap(({ userId, member }) =>
      member.months.map(({ month, counted, frozen }) => [monthColumn(month), userId, counted, frozen]),
    );
    const join = (table: string, name: string): Prisma.Sql =>
      Prisma.raw(
        `LEFT JOIN ${table} AS ${name} FORCE INDEX (PRIMARY) ON ${name}.program_key = ${program.key} AND ${name}.month = m AND ${name}.user_id = CAST(u AS BINARY)`,
      );
    const counted = Prisma.raw('(IFNULL(s.sign_record, 0) | IFNULL(h.sign_record, 0))');
    const found = await sql.$queryRaw<{ u: string }[]>`
      SELECT u FROM ${rowsTable(rows, { m: 'INT', u: USER_ID_COLUMN, c: 'INT', f: 'INT' })}
      ${join('user_sign', 's')} ${join('user_sign_history', 'h')}
      WHERE c & ~${counted} <> 0 OR f & ~(${counted} | IFNULL(s.frozen, 0) | IFNULL(h.frozen, 0)) <> 0`;
    return new Set(found.map(({ u }) => u as UserId));
  }

  async findOne(sql: Sql, program: Program, userId: UserId, months: readonly Month[]): Promise<Months> {
    return (await this.find(sql, program, [userId], months)).get(userId) ?? NO_MONTHS;
  }

  /** The statement that adds the days which Redis decided. Those only ever follow a member's latest. */
  adding(changes: readonly Change[], authorOf: AuthorOf): Prisma.Sql | null {
    const rows = additionsOf(changes, authorOf);
    if (rows.length === 0) return null;
    const shared = { p: 'INT', m: 'INT', c: 'INT', f: 'INT', h: DAY_COLUMN };
    const columns = { u: USER_ID_COLUMN, r: DAY_COLUMN, t: DAY_COLUMN, o: 'INT' };
    return Prisma.sql`
      INSERT INTO user_sign (program_key, month, user_id, sign_record, frozen, sign_days, rewards, bookings, odd_seconds)
      SELECT p, m, u, c, f, BIT_COUNT(c), UNHEX(r), UNHEX(CONCAT(h, t)), o FROM ${runsTable(rows, shared, columns)}
      ON DUPLICATE KEY UPDATE
        bookings = IF(sign_record & c, bookings, CONCAT(
          UNHEX(CONCAT(h, t)),
          IF(LEFT(bookings, LENGTH(h) DIV 2) = UNHEX(h), SUBSTRING(bookings, LENGTH(h) DIV 2 + 1), bookings)
        )),
        odd_seconds = IF(sign_record & c, odd_seconds, odd_seconds | o),
        rewards = IF(sign_record & c, rewards, CONCAT(rewards, UNHEX(r))),
        sign_record = sign_record | c, sign_days = BIT_COUNT(sign_record), frozen = (frozen | f) & ~sign_record`;
  }

  /** Writes whole months. A month that had moved to the history table comes back until the next month end. */
  async replace(sql: Sql, program: Program, members: ReadonlyMap<UserId, Months>): Promise<void> {
    const rows = [...members].flatMap(([userId, { months, rewards }]) =>
      months.map(({ month, counted, madeUp, frozen, paidDays }) => {
        const packed = packRewards(daysIn(month, counted), rewards);
        return [
          ...[program.key, monthColumn(month), userId, counted, madeUp, frozen, countBits(counted), paidDays],
          ...[packed.rewards.toString('hex'), packed.bookings.toString('hex'), packed.oddSeconds],
        ];
      }),
    );
    if (rows.length === 0) return;
    const given = rowsTable(rows, {
      p: 'INT',
      m: 'INT',
      u: USER_ID_COLUMN,
      c: 'INT',
      mu: 'INT',
      f: 'INT',
      n: 'INT',
      pd: 'INT',
      r: HEX_COLUMN,
      b: HEX_COLUMN,
      o: 'INT',
    });
    const affected = await sql.$executeRaw`
      INSERT INTO user_sign
        (program_key, month, user_id, sign_record, made_up, frozen, sign_days, paid_days, rewards, bookings, odd_seconds)
      SELECT p, m, u, c, mu, f, n, pd, UNHEX(r), UNHEX(b), o FROM ${given}
      ON DUPLICATE KEY UPDATE sign_record = c, made_up = mu, frozen = f, sign_days = n, paid_days = pd,
        rewards = UNHEX(r), bookings = UNHEX(b), odd_seconds = o`;
    // MySQL counts an updated row twice. Only a closed month can be in both tables.
    const lastClosed = lastClosedMonth(program.now() + DAY_MS, program.rules);
    const areOpen = [...members.values()].every(({ months }) => months.every(({ month }) => month > lastClosed));
    if (areOpen && affected === 2 * rows.length) return;
    await sql.$executeRaw`
      DELETE user_sign_history FROM ${given} STRAIGHT_JOIN user_sign_history
        ON program_key = p AND month = m AND user_id = CAST(u AS BINARY)`;
  }

  async remove(sql: Sql, program: Program, userId: UserId, months: readonly Month[]): Promise<void> {
    const where = { programKey: program.key, userId: idBytes(userId), month: { in: months.map(monthColumn) } };
    await sql.userSign.deleteMany({ where });
    await sql.userSignHistory.deleteMany({ where });
  }
}

function toBitmap(row: RawRow): MonthBitmap {
  const [counted, madeUp, frozen] = [Number(row.sign_record), Number(row.made_up), Number(row.frozen)];
  return { month: monthFromColumn(row.month), counted, madeUp, frozen, paidDays: row.paid_days };
}

/** One row for each day. MySQL applies them in order. */
function additionsOf(changes: readonly Change[], authorOf: AuthorOf): unknown[][] {
  const rows: unknown[][] = [];
  for (const change of changes) {
    const { program, userId } = change;
    for (const fact of change.facts) {
      if (fact.type !== 'counted' && fact.type !== 'freeze.used') continue;
      const { day } = fact;
      const month = monthColumn(monthOf(day));
      if (fact.type === 'counted') {
        const booking = bookingOf(change, day, authorOf(change), fact.multiplier);
        const [reward, heading, time, oddSeconds] = packDay(day, fact.daily, booking);
        rows.push([program.key, month, bitOf(day), 0, heading, userId, reward, time, oddSeconds]);
      } else {
        rows.push([program.key, month, 0, bitOf(day), '', userId, '', '', 0]);
      }
    }
  }
  return rows;
}
