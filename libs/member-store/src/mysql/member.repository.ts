import {
  asBuffer,
  idBytes,
  idFromBytes,
  Prisma,
  rowsTable,
  runsTable,
  USER_ID_COLUMN,
  type Sql,
} from '@daymark/database';
import type { Program } from '@daymark/program';
import { PARTITION_COUNT } from '@daymark/redis';
import { breakDayOf, calendarOf, dueDayOf, endOf, isDaily, MINUTE_MS, type Day, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { readRecord } from '../audit/snapshots';
import type { Change } from '../change';
import { decodeRecord, NOT_STORED, type Stored } from '../codec/record';
import { readStretch, type RowStretch } from './stretch';

export interface MemberRow extends Stored {
  readonly userId: UserId;
}

export type Versioned = Pick<MemberRow, 'userId' | 'version'>;

interface RawRow {
  readonly user_id: Uint8Array;
  readonly record: Uint8Array;
}

export type SavedMember = Pick<Change, 'program' | 'userId' | 'after' | 'version' | 'record'>;

export interface MemberFilter {
  /** Written at this instant or later, on the program's clock. */
  readonly changedSince?: number;
  /** The next day that needs a check-in or a freeze ends at one of these instants. */
  readonly dueAt?: readonly number[];
  readonly streakFrom?: number;
  readonly totalDaysFrom?: number;
  readonly pointsFrom?: number;
  /** Passes over damaged rows, instead of failing. */
  readonly isReadable?: true;
}

function conditionOf({
  changedSince = 0,
  dueAt,
  streakFrom = 0,
  totalDaysFrom = 0,
  pointsFrom = 0,
}: MemberFilter): Prisma.Sql {
  const due = dueAt
    ? Prisma.sql`AND due_at IN (${Prisma.join(dueAt.map((at) => Math.ceil(at / MINUTE_MS)))})`
    : Prisma.empty;
  return Prisma.sql`
    changed_at >= ${Math.floor(changedSince / MINUTE_MS)} AND streak >= ${streakFrom} AND total_days >= ${totalDaysFrom}
    AND points >= ${pointsFrom} ${due}`;
}

const SHARED_COLUMNS = { p: 'INT', c: 'INT', e: 'INT', d: 'INT' };
const COLUMNS = {
  u: USER_ID_COLUMN,
  v: 'INT',
  r: 'VARCHAR(8192) CHARACTER SET ascii',
  pts: 'BIGINT',
  t: 'INT',
  s: 'INT',
};

function toRow(row: RawRow): MemberRow {
  return { userId: idFromBytes(row.user_id), ...decodeRecord(asBuffer(row.record)) };
}

/** One look-up for each member. Given a long IN list, MySQL may read, and so lock, the whole program instead. */
function rowsOf(program: Program, userIds: readonly UserId[]): Prisma.Sql {
  const ids = userIds.map((userId) => [userId]);
  return Prisma.sql`
    ${rowsTable(ids, { u: USER_ID_COLUMN })} STRAIGHT_JOIN member FORCE INDEX (PRIMARY)
    ON program_key = ${program.key} AND user_id = CAST(u AS BINARY)`;
}

function toValues({ program: { key, rules, now }, userId, after, version, record }: SavedMember): unknown[] {
  const calendar = calendarOf(after, rules);
  const endMinute = (day: Day | null): number =>
    day === null ? 0 : Math.ceil(endOf(day, after.zone, calendar) / MINUTE_MS);
  const dueAt = endMinute(dueDayOf(after, calendar));
  const expiresAt = after.freezes === 0 && isDaily(rules) ? dueAt : endMinute(breakDayOf(after, calendar));
  const { points, totalDays, streak } = after;
  const changedAt = Math.floor(now() / MINUTE_MS);
  return [key, changedAt, expiresAt, dueAt, userId, version, record.toString('hex'), points, totalDays, streak];
}

@Injectable()
export class MemberRepository {
  async find(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<MemberRow[]> {
    if (userIds.length === 0) return [];
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT user_id, record FROM ${rowsOf(program, userIds)}`;
    return rows.map(toRow);
  }

  /** The records as they are, however damaged. */
  async records(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<Map<UserId, Buffer>> {
    if (userIds.length === 0) return new Map();
    const rows = await sql.$queryRaw<RawRow[]>`SELECT user_id, record FROM ${rowsOf(program, userIds)}`;
    return new Map(rows.map((row) => [idFromBytes(row.user_id), asBuffer(row.record)]));
  }

  /** The next members in the order of their ids, out of some partitions. */
  async page(
    sql: Sql,
    program: Program,
    partitions: readonly number[],
    after: UserId | null,
    limit: number,
  ): Promise<MemberRow[]> {
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT user_id, record FROM member
      WHERE program_key = ${program.key} AND user_id > ${Buffer.from(after ?? '')}
        AND CRC32(user_id) % ${PARTITION_COUNT} IN (${Prisma.join(partitions)})
      ORDER BY user_id LIMIT ${Prisma.raw(String(limit))}`;
    return rows.map(toRow);
  }

  /** Looks at the next `count` members, and returns those who pass the filter. */
  async stretch(
    sql: Sql,
    program: Program,
    filter: MemberFilter,
    after: Uint8Array,
    count: number,
  ): Promise<RowStretch<MemberRow>> {
    const source = Prisma.sql`member WHERE program_key = ${program.key}`;
    const { rows, last } = await readStretch<RawRow>(sql, 'record', source, conditionOf(filter), after, count);
    const readable = filter.isReadable ? rows.filter(({ record }) => readRecord(asBuffer(record))) : rows;
    return { rows: readable.map(toRow), last };
  }

  async between(
    sql: Sql,
    program: Program,
    filter: MemberFilter,
    after?: UserId,
    through?: UserId,
  ): Promise<Versioned[]> {
    const end = through === undefined ? Prisma.empty : Prisma.sql`AND user_id <= ${idBytes(through)}`;
    const rows = await sql.$queryRaw<{ user_id: Uint8Array; version: bigint }[]>`
      SELECT user_id, version FROM member
      WHERE program_key = ${program.key} AND user_id > ${Buffer.from(after ?? '')} ${end} AND ${conditionOf(filter)}`;
    return rows.map((row) => ({ userId: idFromBytes(row.user_id), version: Number(row.version) }));
  }

  async nthAfter(sql: Sql, program: Program, after: UserId | undefined, n: number): Promise<UserId | undefined> {
    const [row] = await sql.$queryRaw<Pick<RawRow, 'user_id'>[]>`
      SELECT user_id FROM member WHERE program_key = ${program.key} AND user_id > ${Buffer.from(after ?? '')}
      ORDER BY user_id LIMIT 1 OFFSET ${Prisma.raw(String(n - 1))}`;
    return row && idFromBytes(row.user_id);
  }

  async any(sql: Sql, program: Program): Promise<boolean> {
    return (await sql.member.findFirst({ where: { programKey: program.key }, select: { version: true } })) !== null;
  }

  /** Locks members' rows, also where there are none: a row that was inserted and deleted again stays locked. */
  async lock(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<Map<UserId, Stored>> {
    if (userIds.length === 0) return new Map();
    const ids = userIds.toSorted().map((userId) => [userId]);
    await sql.$executeRaw`
      INSERT INTO member (program_key, user_id, version, record, points, total_days, streak, expires_at, due_at)
      SELECT ${program.key}, u, 0, '', 0, 0, 0, 0, 0 FROM ${rowsTable(ids, { u: USER_ID_COLUMN })}
      ON DUPLICATE KEY UPDATE version = version`;
    const deleted = await sql.$executeRaw`DELETE member FROM ${rowsOf(program, userIds)} WHERE version = 0`;
    const rows = deleted === userIds.length ? [] : await this.find(sql, program, userIds);
    return new Map<UserId, Stored>([
      ...userIds.map((userId) => [userId, NOT_STORED] as const),
      ...rows.map((row) => [row.userId, row] as const),
    ]);
  }

  /** The same for a short list, without the members whose rows someone else has locked. */
  async lockFree(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<Map<UserId, Stored>> {
    // MySQL takes no locking clause beside a JSON_TABLE.
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT user_id, record FROM member FORCE INDEX (PRIMARY)
      WHERE program_key = ${program.key} AND user_id IN (${Prisma.join(userIds.map(idBytes))}) FOR UPDATE SKIP LOCKED`;
    const locked = new Map<UserId, Stored>(rows.map(toRow).map((row) => [row.userId, row]));
    const others = userIds.filter((userId) => !locked.has(userId));
    const busy = new Set((await this.find(sql, program, others)).map(({ userId }) => userId));
    return new Map([
      ...locked,
      ...(await this.lock(
        sql,
        program,
        others.filter((userId) => !busy.has(userId)),
      )),
    ]);
  }

  /** Outside a transaction, the lock is given up as soon as it is had. */
  async awaitRow(sql: Sql, program: Program, userId: UserId): Promise<void> {
    await sql.$queryRaw`SELECT version FROM member WHERE program_key = ${program.key} AND user_id = ${idBytes(userId)} FOR UPDATE`;
  }

  async remove(sql: Sql, program: Program, userId: UserId): Promise<void> {
    await sql.$executeRaw`DELETE FROM member WHERE program_key = ${program.key} AND user_id = ${idBytes(userId)}`;
  }

  /** The statement that saves members. It never replaces a row with an older version. */
  saving(states: readonly SavedMember[]): Prisma.Sql {
    return Prisma.sql`
      INSERT INTO member (program_key, user_id, version, record, points, total_days, streak, expires_at, due_at, changed_at)
      SELECT p, u, v, UNHEX(r), pts, t, s, e, d, c FROM ${runsTable(states.map(toValues), SHARED_COLUMNS, COLUMNS)}
      ON DUPLICATE KEY UPDATE
        record = IF(v > version, UNHEX(r), record), points = IF(v > version, pts, points),
        total_days = IF(v > version, t, total_days), streak = IF(v > version, s, streak),
        expires_at = IF(v > version, e, expires_at), due_at = IF(v > version, d, due_at),
        changed_at = IF(v > version, c, changed_at), version = GREATEST(v, version)`;
  }
}
