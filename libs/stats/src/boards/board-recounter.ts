import { chunks, CONFIG, Unavailable, type Config } from '@daymark/common';
import { idFromBytes, Installation, Prisma } from '@daymark/database';
import { readRecord } from '@daymark/member';
import type { Program } from '@daymark/program';
import { NEW_MEMBER } from '@daymark/rules';
import { Inject, Injectable } from '@nestjs/common';
import { CountRepository, rowsOfTallies, type CountRow } from './count.repository';
import { withOwnConnection, type Query } from './own-connection';
import { BOARDS } from './scope';
import { Tally } from './tally';

const MEMBERS_PER_PAGE = 2000;
const ROWS_PER_WRITE = 500;

/**
 * Counts the boards again from the members. Members and counts change in one transaction, so in any snapshot they
 * agree. What they differ by is added to the counts, which commutes with every change since the snapshot.
 */
@Injectable()
export class BoardRecounter {
  constructor(
    @Inject(CONFIG) private readonly config: Config,
    private readonly installation: Installation,
    private readonly counts: CountRepository,
  ) {}

  /** Returns how many rows of `board_count` are wrong. */
  check(program: Program, signal: AbortSignal): Promise<number> {
    return withOwnConnection(
      this.config.DATABASE_URL,
      signal,
      async (query) => (await errorsIn(query, program)).length,
    );
  }

  /** Returns how many rows it put right. */
  recount(program: Program, signal: AbortSignal): Promise<number> {
    return withOwnConnection(this.config.DATABASE_URL, signal, async (query) => {
      // Two recounts would add the difference twice. Unlike Redlock's, this lock ends only with the connection.
      const name = `boards:${this.installation.name}:${program.key}`;
      const [lock] = await query<{ taken: number | null }>(Prisma.sql`SELECT GET_LOCK(${name}, 5) AS taken`);
      if (lock?.taken !== 1) throw new Unavailable('Another recount of the boards is in progress.');
      const errors = await errorsIn(query, program);
      for (const part of chunks(errors, ROWS_PER_WRITE)) {
        for (const statement of this.counts.addingRows(part, part)) await query(statement);
      }
      return errors.length;
    });
  }
}

/** What must be added to each row that is wrong. */
async function errorsIn(query: Query, program: Program): Promise<CountRow[]> {
  await query(Prisma.sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`);
  await query(Prisma.sql`START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY`);
  const stored = await query<{ board: number; period: number; expires_at: number; value: number; members: number }>(
    Prisma.sql`SELECT board, period, expires_at, value, members FROM board_count WHERE program_key = ${program.key}`,
  );
  const terms = [
    ...stored.map((row): CountRow => [program.key, row.board, row.period, row.expires_at, row.value, -row.members]),
    ...(await countMembers(query, program)),
    ...(await countMonths(query, program)),
  ];
  await query(Prisma.sql`COMMIT`);

  const sums = new Map<string, CountRow>();
  for (const row of terms) {
    const key = row.slice(0, 5).join();
    const sum = sums.get(key);
    if (sum) sum[5] += row[5];
    else sums.set(key, row);
  }
  return [...sums.values()].filter((row) => row[5] !== 0);
}

/** The streak and total boards. */
async function countMembers(query: Query, program: Program): Promise<CountRow[]> {
  const tally = new Tally(program, () => Infinity);
  for (let after: Buffer | undefined = Buffer.alloc(0); after !== undefined;) {
    const rows: { user_id: Buffer; record: Buffer }[] = await query(Prisma.sql`
      SELECT user_id, record FROM member WHERE program_key = ${program.key} AND user_id > ${after}
      ORDER BY user_id LIMIT ${Prisma.raw(String(MEMBERS_PER_PAGE))}`);
    for (const { user_id, record } of rows) {
      const member = readRecord(record)?.member ?? NEW_MEMBER;
      tally.add({ userId: idFromBytes(user_id), before: NEW_MEMBER, after: member, at: 0 });
    }
    after = rows[MEMBERS_PER_PAGE - 1]?.user_id;
  }
  // A record holds only its recent months.
  return rowsOfTallies([tally]).filter(([, board]) => BOARDS[board] !== 'month');
}

/** A member's month can have a row in both tables, and then counts once. */
async function countMonths(query: Query, { key }: Program): Promise<CountRow[]> {
  const rows = await query<{ month: number; days: number; members: number }>(Prisma.sql`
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
