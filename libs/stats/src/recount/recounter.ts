import { chunks, CONFIG, Unavailable, type Config } from '@daymark/common';
import { idFromBytes, Installation, Prisma } from '@daymark/database';
import { readRecord } from '@daymark/member';
import type { Program } from '@daymark/program';
import { NEW_MEMBER } from '@daymark/rules';
import { Inject, Injectable } from '@nestjs/common';
import { CountRepository, type CountRow } from '../boards/count.repository';
import { addingCohorts, type CohortRow } from '../statistics/cohorts';
import { BoardCensus } from './board-census';
import { CohortCensus, type Counted } from './cohort-census';
import { withOwnConnection, type Query } from './own-connection';

const MEMBERS_PER_PAGE = 2000;
const ROWS_PER_WRITE = 500;

/** What must be added to each row that is wrong. */
interface Errors {
  readonly boards: CountRow[];
  readonly cohorts: CohortRow[];
}

/**
 * Counts the boards and the cohorts again from the members. Members and counts change in one transaction, so in any
 * snapshot they agree. What they differ by is added to the counts, which commutes with every change since the snapshot.
 */
@Injectable()
export class Recounter {
  constructor(
    @Inject(CONFIG) private readonly config: Config,
    private readonly installation: Installation,
    private readonly counts: CountRepository,
  ) {}

  /** Returns how many rows are wrong. */
  check(program: Program, signal: AbortSignal): Promise<number> {
    return withOwnConnection(this.config.DATABASE_URL, signal, async (query) => sizeOf(await errorsIn(query, program)));
  }

  /** Returns how many rows it put right. */
  recount(program: Program, signal: AbortSignal): Promise<number> {
    return withOwnConnection(this.config.DATABASE_URL, signal, async (query) => {
      // Two recounts would add the difference twice. Unlike Redlock's, this lock ends only with the connection.
      const name = `counts:${this.installation.name}:${program.key}`;
      const [lock] = await query<{ taken: number | null }>(Prisma.sql`SELECT GET_LOCK(${name}, 5) AS taken`);
      if (lock?.taken !== 1) throw new Unavailable('Another recount is in progress.');
      const errors = await errorsIn(query, program);
      for (const part of chunks(errors.boards, ROWS_PER_WRITE)) {
        for (const statement of this.counts.addingRows(part, part)) await query(statement);
      }
      for (const part of chunks(errors.cohorts, ROWS_PER_WRITE)) await query(addingCohorts(part));
      return sizeOf(errors);
    });
  }
}

function sizeOf({ boards, cohorts }: Errors): number {
  return boards.length + cohorts.length;
}

async function errorsIn(query: Query, program: Program): Promise<Errors> {
  await query(Prisma.sql`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`);
  await query(Prisma.sql`START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY`);
  const [boards, cohorts] = [new BoardCensus(query, program), new CohortCensus(query, program)];
  for await (const page of membersOf(query, program)) {
    boards.add(page);
    await cohorts.add(page);
  }
  const errors = { boards: await boards.errors(), cohorts: await cohorts.errors() };
  await query(Prisma.sql`COMMIT`);
  return errors;
}

async function* membersOf(query: Query, program: Program): AsyncIterable<Counted[]> {
  for (let after: Buffer | undefined = Buffer.alloc(0); after !== undefined;) {
    const rows: { user_id: Buffer; record: Buffer }[] = await query(Prisma.sql`
      SELECT user_id, record FROM member WHERE program_key = ${program.key} AND user_id > ${after}
      ORDER BY user_id LIMIT ${Prisma.raw(String(MEMBERS_PER_PAGE))}`);
    yield rows.map((row) => ({
      userId: idFromBytes(row.user_id),
      member: readRecord(row.record)?.member ?? NEW_MEMBER,
    }));
    after = rows[MEMBERS_PER_PAGE - 1]?.user_id;
  }
}
