import { groupBy } from '@daymark/common';
import { idBytes, idFromBytes, Prisma, rowsTable, USER_ID_COLUMN, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { endOf, startOf, type Day, type EntryKind, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { toTheSecond, type LedgerEntry } from '../change';
import type { LedgerPageQuery } from '../ledger-query';
import type { EntryFilter } from '../step';

export interface MembersEntry {
  readonly program: Program;
  readonly userId: UserId;
  readonly entry: LedgerEntry;
}

type EntriesByUser = Map<UserId, LedgerEntry[]>;

const SELECTED = Prisma.raw('user_id, entry_key, day, `sequence`, kind, points, `at`, CAST(details AS CHAR) AS more');
/** Rows from 7b4c624 have milliseconds. */
const BOOKED_AT = Prisma.raw('(`at` DIV 1000 * 1000)');
const IN_ORDER = Prisma.raw('ORDER BY `sequence`');
const COLUMNS = {
  p: 'INT',
  u: USER_ID_COLUMN,
  k: 'VARCHAR(64)',
  d: 'INT',
  s: 'BIGINT',
  kd: 'VARCHAR(20)',
  pts: 'BIGINT',
  t: 'BIGINT',
  more: 'TEXT CHARACTER SET utf8mb4',
};

/** The ledger's rows. An entry's key begins with its kind, so the primary key finds entries by kind too. */
@Injectable()
export class LedgerRepository {
  /** The statement that adds entries. One that is there already stays as it is. */
  adding(entries: readonly MembersEntry[]): Prisma.Sql | null {
    if (entries.length === 0) return null;
    const rows = entries.map(({ program, userId, entry: { key, day, sequence, kind, points, at, ...details } }) => [
      ...[program.key, userId, key, day, sequence],
      ...[kind, points, at ?? -1, JSON.stringify(details)],
    ]);
    return Prisma.sql`
      INSERT INTO ledger (program_key, user_id, entry_key, day, \`sequence\`, kind, points, \`at\`, details)
      SELECT p, u, k, d, s, kd, pts, NULLIF(t, -1), more FROM ${rowsTable(rows, COLUMNS)}
      ON DUPLICATE KEY UPDATE entry_key = entry_key`;
  }

  async add(sql: Sql, entries: readonly MembersEntry[]): Promise<void> {
    const statement = this.adding(entries);
    if (statement) await sql.$executeRaw(statement);
  }

  /** Planning hundreds of ranges is costly, so this names the index and does the sorting itself. */
  async ofKinds(
    sql: Sql,
    program: Program,
    userIds: readonly UserId[],
    kinds: readonly EntryKind[],
  ): Promise<EntriesByUser> {
    if (userIds.length === 0) return new Map();
    const ranges = kinds.map((kind) => Prisma.sql`entry_key LIKE ${`${kind.replaceAll('_', '\\_')}:%`}`);
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT ${SELECTED} FROM ledger FORCE INDEX (PRIMARY)
      WHERE program_key = ${program.key} AND user_id IN (${Prisma.join(userIds.map(idBytes))})
        AND (${Prisma.join(ranges, ' OR ')})`;
    return byUser(rows.sort((a, b) => Number(a.sequence) - Number(b.sequence)));
  }

  /** What each member's filter asks for. Members who want the same kinds share a query. */
  async matching(
    sql: Sql,
    program: Program,
    wanted: readonly { readonly userId: UserId; readonly entries: EntryFilter }[],
  ): Promise<EntriesByUser> {
    const queryOf = (filter: EntryFilter): string =>
      filter === 'all' ? filter : `${filter.kinds.join()} ${!filter.names}`;
    const found: EntriesByUser[] = [];
    for (const same of groupBy(wanted, ({ entries }) => queryOf(entries)).values()) {
      const [{ entries: filter }] = same;
      const userIds = same.map(({ userId }) => userId);
      if (filter === 'all') found.push(await this.selectMany(sql, program, userIds, IN_ORDER));
      else if (!filter.names) found.push(await this.ofKinds(sql, program, userIds, filter.kinds));
      else {
        const names = same.flatMap(({ userId, entries }) =>
          (entries === 'all' ? [] : (entries.names ?? [])).map((name) => [userId, name]),
        );
        found.push(await this.named(sql, program, filter.kinds, names));
      }
    }
    return new Map(found.flatMap((entries) => [...entries]));
  }

  onDay(sql: Sql, program: Program, userId: UserId, day: Day): Promise<LedgerEntry[]> {
    return this.select(sql, program, userId, Prisma.sql`AND day = ${day} ${IN_ORDER}`);
  }

  all(sql: Sql, program: Program, userId: UserId): Promise<LedgerEntry[]> {
    return this.select(sql, program, userId, Prisma.empty);
  }

  /** The rows of a page. Where `at` matters, it adds the few without one: undone daily rewards from 7b4c624. */
  async page(sql: Sql, program: Program, userId: UserId, query: LedgerPageQuery): Promise<LedgerEntry[]> {
    const dated = await this.select(sql, program, userId, pageClauses(program, query));
    if (query.order === 'day' && query.from === undefined && query.to === undefined) return dated;
    const undated = await this.select(
      sql,
      program,
      userId,
      Prisma.sql`AND entry_key LIKE 'daily:%' AND \`at\` IS NULL`,
    );
    return [...dated, ...undated];
  }

  async sums(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<Map<UserId, number>> {
    const rows = await sql.ledger.groupBy({
      by: ['userId'],
      where: { programKey: program.key, userId: { in: userIds.map(idBytes) } },
      _sum: { points: true },
    });
    return new Map(rows.map((row) => [idFromBytes(row.userId), Number(row._sum.points)]));
  }

  async remove(sql: Sql, program: Program, userId: UserId): Promise<void> {
    await sql.ledger.deleteMany({ where: { programKey: program.key, userId: idBytes(userId) } });
  }

  private async select(sql: Sql, program: Program, userId: UserId, rest: Prisma.Sql): Promise<LedgerEntry[]> {
    return (await this.selectMany(sql, program, [userId], rest)).get(userId) ?? [];
  }

  private async named(
    sql: Sql,
    program: Program,
    kinds: readonly EntryKind[],
    usersAndNames: readonly string[][],
  ): Promise<EntriesByUser> {
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT ${SELECTED} FROM ${rowsTable(usersAndNames, { u: USER_ID_COLUMN, n: 'VARCHAR(64) CHARACTER SET ascii' })}
      STRAIGHT_JOIN JSON_TABLE(${JSON.stringify(kinds)}, '$[*]' COLUMNS (k VARCHAR(20) CHARACTER SET ascii PATH '$')) AS kinds
      STRAIGHT_JOIN ledger FORCE INDEX (PRIMARY)
        ON program_key = ${program.key} AND user_id = CAST(u AS BINARY) AND entry_key = CONCAT(k, ':', n)`;
    return byUser(rows);
  }

  private async selectMany(
    sql: Sql,
    program: Program,
    userIds: readonly UserId[],
    rest: Prisma.Sql,
  ): Promise<EntriesByUser> {
    const rows = await sql.$queryRaw<RawRow[]>`
      SELECT ${SELECTED} FROM ledger
      WHERE program_key = ${program.key} AND user_id IN (${Prisma.join(userIds.map(idBytes))}) ${rest}`;
    return byUser(rows);
  }
}

function pageClauses({ rules }: Program, { order, after, from, to, kinds, count }: LedgerPageQuery): Prisma.Sql {
  const conditions = [Prisma.sql`TRUE`];
  if (kinds) conditions.push(Prisma.sql`kind IN (${Prisma.join(kinds)})`);
  if (from !== undefined) conditions.push(Prisma.sql`${BOOKED_AT} >= ${startOf(from, null, rules)}`);
  if (to !== undefined) conditions.push(Prisma.sql`${BOOKED_AT} < ${endOf(to, null, rules)}`);
  if (order === 'booked') conditions.push(Prisma.sql`${BOOKED_AT} IS NOT NULL`);
  if (after) {
    const { bookedAt, day, sequence } = after;
    conditions.push(
      order === 'booked'
        ? Prisma.sql`(${BOOKED_AT}, \`sequence\`, day) < (${bookedAt}, ${sequence}, ${day})`
        : Prisma.sql`(day < ${day} OR (day = ${day} AND \`sequence\` < ${sequence}))`,
    );
  }
  const sorted =
    order === 'booked'
      ? Prisma.sql`${BOOKED_AT} DESC, \`sequence\` DESC, day DESC`
      : Prisma.sql`day DESC, \`sequence\` DESC`;
  return Prisma.sql`AND ${Prisma.join(conditions, ' AND ')} ORDER BY ${sorted} LIMIT ${Prisma.raw(String(count))}`;
}

function byUser(rows: readonly RawRow[]): EntriesByUser {
  const groups = groupBy(rows, (row) => idFromBytes(row.user_id));
  return new Map([...groups].map(([userId, own]) => [userId, own.map(toEntry)]));
}

function toEntry(row: RawRow): LedgerEntry {
  return {
    ...(JSON.parse(row.more) as Partial<LedgerEntry>),
    key: row.entry_key,
    day: Number(row.day) as Day,
    sequence: Number(row.sequence),
    kind: row.kind,
    points: Number(row.points),
    at: row.at === null ? undefined : toTheSecond(Number(row.at)),
  };
}

interface RawRow {
  readonly user_id: Uint8Array;
  readonly entry_key: string;
  readonly day: bigint;
  readonly sequence: bigint;
  readonly kind: EntryKind;
  readonly points: bigint;
  readonly at: bigint | null;
  readonly more: string;
}
