import { Database, Prisma, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { DueDay, DueDayKey } from './due-day';

function keyOf({ programKey, zone, day }: DueDayKey): DueDayKey {
  return { programKey, zone, day };
}

function inKeyOrder(a: DueDayKey, b: DueDayKey): number {
  return a.programKey - b.programKey || a.zone.localeCompare(b.zone) || a.day - b.day;
}

@Injectable()
export class DueDayRepository {
  constructor(private readonly database: Database) {}

  /** Adds the days, and returns those whose scan has begun. No other scan of them can begin before the commit. */
  async note(sql: Sql, days: readonly DueDayKey[]): Promise<DueDay[]> {
    if (days.length === 0) return [];
    const sorted = [...days].sort(inKeyOrder);
    const rows = Prisma.join(sorted.map(({ programKey, zone, day }) => Prisma.sql`(${programKey}, ${zone}, ${day})`));
    await sql.$executeRaw`INSERT INTO due_day (program_key, zone, day) VALUES ${rows} ON DUPLICATE KEY UPDATE day = day`;
    const programKey = { in: [...new Set(days.map((due) => due.programKey))] };
    return (await sql.dueDay.findMany({ where: { programKey, stage: { gt: 0 } } })) as DueDay[];
  }

  async of(programKeys: number[]): Promise<DueDay[]> {
    const where = { programKey: { in: programKeys } };
    return (await this.database.use((sql) => sql.dueDay.findMany({ where }))) as DueDay[];
  }

  async begin(due: DueDayKey, stage: number): Promise<void> {
    await this.database.use(
      (sql) => sql.$executeRaw`
        UPDATE due_day SET stage = GREATEST(stage, ${stage})
        WHERE program_key = ${due.programKey} AND zone = ${due.zone} AND day = ${due.day}`,
    );
  }

  /** The stage leaves alone a row that was removed and added again meanwhile, and so needs its own scan. */
  async markReminded(due: DueDayKey, stage: number, remindedRevision: number): Promise<void> {
    const where = { ...keyOf(due), stage };
    await this.database.use((sql) => sql.dueDay.updateMany({ where, data: { remindedRevision } }));
  }

  async remove(due: DueDayKey, stage: number): Promise<void> {
    await this.database.use((sql) => sql.dueDay.deleteMany({ where: { ...keyOf(due), stage } }));
  }
}
