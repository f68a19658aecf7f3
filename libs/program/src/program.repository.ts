import { randomBytes } from 'node:crypto';
import { Clock } from '@daymark/common';
import { Database, monthColumn, monthFromColumn, type Prisma, type Sql } from '@daymark/database';
import { lastClosedMonth, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { historyAfter, type CalendarHistory } from './calendar-history';
import type { Program } from './program';
import { toRuleBook } from './rule-book';
import type { ProgramSettings } from './settings';

const NEXT_REVISION = { revision: { increment: 1 } };

function historyIn({ history }: { history: unknown }): CalendarHistory {
  return (history ?? []) as CalendarHistory;
}

@Injectable()
export class ProgramRepository {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  revisions(): Promise<{ key: number; revision: number }[]> {
    return this.database.use((sql) =>
      sql.program.findMany({ where: { id: { not: null } }, select: { key: true, revision: true } }),
    );
  }

  async load(keys: number[]): Promise<Program[]> {
    const rows = await this.database.use((sql) => sql.program.findMany({ where: { key: { in: keys } } }));
    return rows.flatMap(({ key, id, revision, secret, ...row }) => {
      if (id === null) return [];
      const settings = row.settings as ProgramSettings;
      const clock = row.clock === null ? null : Number(row.clock);
      const archivedThrough = monthFromColumn(row.archivedThrough);
      const now = (): number => clock ?? this.clock.now();
      const rules = toRuleBook(settings, secret, historyIn(row));
      return { key, id, revision, settings, rules, clock, archivedThrough, now };
    });
  }

  /** False if the id is taken. With `key`, also if that key was ever used. */
  async create(id: string, settings: ProgramSettings, clock: number | null, key?: number): Promise<boolean> {
    const secret = randomBytes(32);
    const archivedThrough = monthColumn(lastClosedMonth(clock ?? this.clock.now(), toRuleBook(settings, secret)));
    const data = { key, id, settings, secret, clock, archivedThrough };
    return (await this.database.use((sql) => sql.program.createMany({ data, skipDuplicates: true }))).count > 0;
  }

  /** Returns whether the calendar has a new edition. Without members it needs none, and is as if it had always held. */
  async replace(sql: Sql, key: number, settings: ProgramSettings, hasMembers: boolean): Promise<boolean> {
    await sql.program.updateMany({ where: { key }, data: NEXT_REVISION });
    const row = await sql.program.findUniqueOrThrow({ where: { key } });
    const [was, at] = [historyIn(row), Number(row.clock ?? this.clock.now())];
    const history = hasMembers ? historyAfter(was, row.settings as ProgramSettings, settings, at) : was;
    await sql.program.updateMany({ where: { key }, data: { settings, history: [...history] } });
    return history !== was;
  }

  /** False if the clock is already later. */
  advanceClock(key: number, now: number): Promise<boolean> {
    return this.update({ key, clock: { lte: now } }, { clock: now });
  }

  async markArchived(key: number, month: Month): Promise<void> {
    await this.update({ key, archivedThrough: { lt: monthColumn(month) } }, { archivedThrough: monthColumn(month) });
  }

  /** Frees the id. The row stays, so that its key is never given out again. */
  async remove(key: number): Promise<void> {
    await this.update({ key }, { id: null, settings: {}, removedAt: Date.now() });
  }

  private async update(where: Prisma.ProgramWhereInput, data: Prisma.ProgramUpdateManyMutationInput): Promise<boolean> {
    const { count } = await this.database.use((sql) =>
      sql.program.updateMany({ where, data: { ...data, ...NEXT_REVISION } }),
    );
    return count > 0;
  }
}
