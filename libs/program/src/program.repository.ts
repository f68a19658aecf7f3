import { randomBytes } from 'node:crypto';
import { AuditLog } from '@daymark/audit';
import { Clock } from '@daymark/common';
import { Database, monthColumn, monthFromColumn, type Sql } from '@daymark/database';
import { lastClosedMonth, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { historyAfter, type CalendarHistory } from './calendar-history';
import type { Program } from './program';
import { RevisionRepository } from './revision.repository';
import { toRuleBook } from './rule-book';
import { ProgramSettings } from './settings';

const NEXT_REVISION = { revision: { increment: 1 } };

function historyIn({ history }: { history: unknown }): CalendarHistory {
  return (history ?? []) as CalendarHistory;
}

@Injectable()
export class ProgramRepository {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly settingsRevisions: RevisionRepository,
    private readonly audit: AuditLog,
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
  async create(
    id: string,
    settings: ProgramSettings,
    clock: number | null,
    by: string | null,
    key?: number,
  ): Promise<boolean> {
    const secret = randomBytes(32);
    const archivedThrough = monthColumn(lastClosedMonth(clock ?? this.clock.now(), toRuleBook(settings, secret)));
    const data = { key, id, settings, secret, clock, archivedThrough };
    return this.database.transaction(async (sql) => {
      if ((await sql.program.createMany({ data, skipDuplicates: true })).count === 0) return false;
      const created = await sql.program.findUniqueOrThrow({ where: { id }, select: { key: true } });
      await this.settingsRevisions.add(sql, created.key, settings, by);
      if (by !== null) await this.audit.record(sql, { by, action: 'program.created', program: { id } });
      return true;
    });
  }

  /** The program as it is now, and stays until the transaction ends. Undefined if it has been removed. */
  async lock(sql: Sql, key: number): Promise<Pick<Program, 'settings' | 'clock'> | undefined> {
    await sql.program.updateMany({ where: { key }, data: NEXT_REVISION });
    const { id, settings, clock } = await sql.program.findUniqueOrThrow({ where: { key } });
    if (id === null) return undefined;
    return { settings: ProgramSettings.parse(settings), clock: clock === null ? null : Number(clock) };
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

  /** Needs `lock`. */
  async setClock(sql: Sql, key: number, clock: number): Promise<void> {
    await sql.program.updateMany({ where: { key }, data: { clock } });
  }

  async markArchived(key: number, month: Month): Promise<void> {
    const archivedThrough = monthColumn(month);
    const where = { key, archivedThrough: { lt: archivedThrough } };
    await this.database.use((sql) => sql.program.updateMany({ where, data: { archivedThrough, ...NEXT_REVISION } }));
  }

  /** Frees the id. The row stays, so that its key is never given out again. */
  async remove(program: Program, by: string): Promise<void> {
    const data = { id: null, settings: {}, removedAt: Date.now(), ...NEXT_REVISION };
    await this.database.transaction(async (sql) => {
      const { count } = await sql.program.updateMany({ where: { key: program.key, id: program.id }, data });
      if (count > 0) await this.audit.record(sql, { by, action: 'program.removed', program });
    });
  }
}
