import { chunks } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { MemberStore, type MemberFilter } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { NEW_MEMBER } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CountRepository, rowsOfTallies, type CountRow } from './boards/count.repository';
import { Tally } from './boards/tally';
import { addingCohorts, cohortRowsFor, storedCohorts, type CohortRow } from './statistics/cohorts';

const MEMBERS_PER_PAGE = 1000;
const ROWS_PER_WRITE = 500;

/** What must be added to each row that is wrong. */
interface Errors {
  readonly boards: CountRow[];
  readonly cohorts: CohortRow[];
}

/** Sums of rows whose first `keyLength` numbers name them. */
class RowSums<Row extends number[]> {
  private readonly sums = new Map<string, Row>();

  constructor(private readonly keyLength: number) {}

  get nonZero(): Row[] {
    return [...this.sums.values()].filter((row) => row.slice(this.keyLength).some((count) => count !== 0));
  }

  add(rows: readonly Row[], sign: 1 | -1): void {
    for (const row of rows) {
      const name = row.slice(0, this.keyLength).join();
      const sum = this.sums.get(name);
      this.sums.set(name, row.map((n, index) => (index < this.keyLength ? n : (sum?.[index] ?? 0) + sign * n)) as Row);
    }
  }
}

/**
 * Counts the boards and the cohorts again from the members. Members and counts change in one transaction, so in any
 * snapshot they agree. What they differ by is added to the counts, which commutes with every change since the snapshot.
 */
@Injectable()
export class Recounter {
  constructor(
    private readonly database: Database,
    private readonly store: MemberStore,
    private readonly counts: CountRepository,
  ) {}

  /** Returns how many rows are wrong. */
  check(program: Program, signal: AbortSignal): Promise<number> {
    return this.database.longTransaction(signal, async (sql) => sizeOf(await this.errorsIn(sql, program, signal)));
  }

  /** Returns how many rows it put right. */
  recount(program: Program, signal: AbortSignal): Promise<number> {
    return this.database.longTransaction(signal, async (sql) => {
      await this.counts.lockForRecount(sql, program);
      const errors = await this.errorsIn(sql, program, signal);
      for (const part of chunks(errors.boards, ROWS_PER_WRITE)) {
        for (const statement of this.counts.addingRows(part, part)) await sql.$executeRaw(statement);
      }
      for (const part of chunks(errors.cohorts, ROWS_PER_WRITE)) await sql.$executeRaw(addingCohorts(part));
      return sizeOf(errors);
    });
  }

  private async errorsIn(sql: Sql, program: Program, signal: AbortSignal): Promise<Errors> {
    const [boards, cohorts] = [new RowSums<CountRow>(5), new RowSums<CohortRow>(2)];
    boards.add(await this.counts.stored(sql, program), -1);
    cohorts.add(await storedCohorts(sql, program), -1);
    const where = (): MemberFilter => ({ isReadable: true });
    for await (const page of this.store.scan(program, {
      size: MEMBERS_PER_PAGE,
      history: 'whole',
      where,
      within: sql,
    })) {
      signal.throwIfAborted();
      const arrivals = page.map(({ userId, member }) => ({
        program,
        userId,
        before: NEW_MEMBER,
        after: member,
        at: 0,
      }));
      const tally = new Tally(program, () => Infinity);
      for (const arrival of arrivals) tally.add(arrival);
      boards.add(rowsOfTallies([tally]), 1);
      cohorts.add(cohortRowsFor(arrivals), 1);
    }
    return { boards: boards.nonZero, cohorts: cohorts.nonZero };
  }
}

function sizeOf({ boards, cohorts }: Errors): number {
  return boards.length + cohorts.length;
}
