import { Database, Prisma, rowsTable, type Sql } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { addDays, isCounted, type Day, type DayRange, type Member } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

export interface Cohort {
  size: number;
  after1: number;
  after7: number;
  after30: number;
}

export const NO_COHORT: Readonly<Cohort> = { size: 0, after1: 0, after7: 0, after30: 0 };
/** The program's key, the first day, then what to add to the size and to each count of returns. */
export type CohortRow = number[];
const COLUMNS = { p: 'INT', d: 'INT', n: 'INT', a: 'INT', b: 'INT', c: 'INT' };

/**
 * How cohorts change, as rows in key order. A month that a record no longer holds is missing before and after
 * alike, and a first day moves only where the whole history is at hand.
 */
export function cohortRowsFor(changes: readonly Pick<Change, 'program' | 'before' | 'after'>[]): CohortRow[] {
  const programs = new Map<number, Map<Day, Cohort>>();
  for (const { program, before, after } of changes) {
    let cohorts = programs.get(program.key);
    if (!cohorts) programs.set(program.key, (cohorts = new Map<Day, Cohort>()));
    count(cohorts, before, -1);
    count(cohorts, after, 1);
  }
  return [...programs]
    .sort(([a], [b]) => a - b)
    .flatMap(([key, cohorts]) =>
      [...cohorts].sort(([a], [b]) => a - b).map(([day, it]) => [key, day, it.size, it.after1, it.after7, it.after30]),
    )
    .filter((row) => row.slice(2).some((delta) => delta !== 0));
}

function count(cohorts: Map<Day, Cohort>, { firstDay, months }: Member, sign: number): void {
  if (firstDay === null) return;
  let cohort = cohorts.get(firstDay);
  if (!cohort) cohorts.set(firstDay, (cohort = { ...NO_COHORT }));
  cohort.size += sign;
  if (isCounted(months, addDays(firstDay, 1))) cohort.after1 += sign;
  if (isCounted(months, addDays(firstDay, 7))) cohort.after7 += sign;
  if (isCounted(months, addDays(firstDay, 30))) cohort.after30 += sign;
}

export function addingCohorts(rows: readonly CohortRow[]): Prisma.Sql {
  return Prisma.sql`
    INSERT INTO cohort (program_key, day, size, after_1, after_7, after_30)
    SELECT p, d, n, a, b, c FROM ${rowsTable(rows, COLUMNS)}
    ON DUPLICATE KEY UPDATE size = size + n, after_1 = after_1 + a, after_7 = after_7 + b, after_30 = after_30 + c`;
}

export async function storedCohorts(sql: Sql, { key }: Program): Promise<CohortRow[]> {
  const rows = await sql.cohort.findMany({ where: { programKey: key } });
  return rows.map(({ day, size, after1, after7, after30 }) => [key, day, size, after1, after7, after30]);
}

/** Counts members by their first day. Bitmaps for that would double the day bitmaps' memory. */
@Injectable()
export class Cohorts {
  constructor(private readonly database: Database) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const rows = cohortRowsFor(changes);
    return {
      store: async (sql) => {
        if (rows.length > 0) await sql.$executeRaw(addingCohorts(rows));
      },
    };
  }

  async within(program: Program, { from, to }: DayRange): Promise<Map<number, Cohort>> {
    const where = { programKey: program.key, day: { gte: from, lte: to } };
    return new Map((await this.database.use((sql) => sql.cohort.findMany({ where }))).map((row) => [row.day, row]));
  }
}
