import { randomBytes } from 'node:crypto';
import { AuditLog } from '@daymark/audit';
import { Clock, Unavailable } from '@daymark/common';
import { Database, monthColumn, monthFromColumn, type Sql } from '@daymark/database';
import { lastClosedMonth, type Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { endEdition, historyAfter, type CalendarHistory, type ProgramExcuse } from './calendar-history';
import { ItemCountRepository } from './item-count.repository';
import type { Program } from './program';
import { RevisionRepository } from './revision.repository';
import { toRuleBook } from './rule-book';
import { ProgramSettings } from './settings';

const NEXT_REVISION = { revision: { increment: 1 } };

/** A program as plain JSON. */
export interface StoredProgram extends Omit<Program, 'settings' | 'rules' | 'now'> {
  readonly settings: unknown;
  readonly secret: string;
  readonly history: CalendarHistory;
  readonly given: [code: string, count: number][];
}

export type LockedProgram = Pick<Program, 'settings' | 'clock' | 'revision'>;

function historyIn({ history }: { history: unknown }): CalendarHistory {
  return (history ?? []) as CalendarHistory;
}

/** Settings that an earlier release stored get the defaults of what has been added since. */
function settingsIn({ settings }: { settings: unknown }): ProgramSettings {
  return ProgramSettings.parse(settings);
}

function excusesIn({ excuses }: { excuses: unknown }): readonly ProgramExcuse[] {
  return (excuses ?? []) as ProgramExcuse[];
}

@Injectable()
export class ProgramRepository {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly items: ItemCountRepository,
    private readonly settingsRevisions: RevisionRepository,
    private readonly audit: AuditLog,
  ) {}

  revisions(): Promise<{ key: number; revision: number }[]> {
    return this.database.use((sql) =>
      sql.program.findMany({ where: { id: { not: null } }, select: { key: true, revision: true } }),
    );
  }

  async load(keys: number[]): Promise<StoredProgram[]> {
    const rows = await this.database.use((sql) => sql.program.findMany({ where: { key: { in: keys } } }));
    const given = await this.database.use((sql) => this.items.find(sql, keys));
    return rows.flatMap(({ key, id, revision, ...row }) => {
      if (id === null) return [];
      return {
        key,
        id,
        revision,
        settings: row.settings,
        clock: row.clock === null ? null : Number(row.clock),
        excuses: excusesIn(row),
        archivedThrough: monthFromColumn(row.archivedThrough),
        expiredThrough: Number(row.expiredThrough),
        secret: Buffer.from(row.secret).toString('hex'),
        history: historyIn(row),
        given: [...(given.get(key) ?? [])],
      };
    });
  }

  toProgram({ secret, history, given, ...stored }: StoredProgram): Program {
    const { clock, excuses } = stored;
    const settings = settingsIn(stored);
    const rules = toRuleBook(settings, Buffer.from(secret, 'hex'), { history, excuses, given: new Map(given) });
    // The spread is not first, so that all programs have one shape.
    return { rules, now: () => clock ?? this.clock.now(), ...stored, settings };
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
    const data = { key, id, settings, secret, clock, archivedThrough, expiredThrough: clock ?? this.clock.now() };
    return this.database.transaction(async (sql) => {
      if ((await sql.program.createMany({ data, skipDuplicates: true })).count === 0) return false;
      const created = await sql.program.findUniqueOrThrow({ where: { id }, select: { key: true } });
      await this.settingsRevisions.add(sql, created.key, settings, by);
      if (by !== null) await this.audit.record(sql, { by, action: 'program.created', program: { id } });
      return true;
    });
  }

  /** The program as it is now, and stays until the transaction ends. Undefined if it has been removed. */
  async lock(
    sql: Sql,
    { key, revision: known }: Pick<Program, 'key' | 'revision'>,
  ): Promise<LockedProgram | undefined> {
    await sql.program.updateMany({ where: { key }, data: NEXT_REVISION });
    const { id, settings, clock, revision } = await sql.program.findUniqueOrThrow({ where: { key } });
    // A change to the older row would be lost when the later one is restored.
    if (revision <= known) throw new Unavailable('MySQL has gone back in time, and is being caught up.');
    if (id === null) return undefined;
    return { settings: ProgramSettings.parse(settings), clock: clock === null ? null : Number(clock), revision };
  }

  /** Returns whether the calendar has a new edition. Without members it needs none, and is as if it had always held. */
  async replace(sql: Sql, key: number, settings: ProgramSettings, hasMembers: boolean): Promise<boolean> {
    await sql.program.updateMany({ where: { key }, data: NEXT_REVISION });
    const row = await sql.program.findUniqueOrThrow({ where: { key } });
    const [was, at] = [historyIn(row), Number(row.clock ?? this.clock.now())];
    const history = hasMembers ? historyAfter(was, settingsIn(row), settings, at) : was;
    await sql.program.updateMany({ where: { key }, data: { settings, history: [...history] } });
    return history !== was;
  }

  /** Needs `lock`. */
  async setClock(sql: Sql, key: number, clock: number): Promise<void> {
    await sql.program.updateMany({ where: { key }, data: { clock } });
  }

  /**
   * Begins an edition with other excuses for everyone, unless `change` returns those that it was given. It is told
   * the new edition's number and the time. Returns whether there is a new edition. Needs `lock`.
   */
  async changeExcuses(
    sql: Sql,
    key: number,
    change: (excuses: readonly ProgramExcuse[], edition: number, at: number) => readonly ProgramExcuse[],
  ): Promise<boolean> {
    const row = await sql.program.findUniqueOrThrow({ where: { key } });
    const [was, at] = [excusesIn(row), Number(row.clock ?? this.clock.now())];
    const history = endEdition(historyIn(row), settingsIn(row), at);
    const excuses = change(was, history.length, at);
    if (excuses === was) return false;
    const data = { history: [...history], excuses: excuses.map((excuse) => ({ ...excuse })) };
    await sql.program.updateMany({ where: { key }, data });
    return true;
  }

  /** Stands the present calendar in for editions that members have, and that neither store knows any more. */
  async addEditions(key: number, edition: number): Promise<void> {
    await this.database.transaction(async (sql) => {
      if (!(await this.lock(sql, { key, revision: 0 }))) return;
      const row = await sql.program.findUniqueOrThrow({ where: { key } });
      let history = historyIn(row);
      while (history.length < edition) {
        history = endEdition(history, settingsIn(row), Number(row.clock ?? this.clock.now()));
      }
      await sql.program.updateMany({ where: { key }, data: { history: [...history] } });
    });
  }

  /** Has every replica read the program again. */
  async touch(key: number): Promise<void> {
    await this.database.use((sql) => sql.program.updateMany({ where: { key }, data: NEXT_REVISION }));
  }

  async markExpired(key: number, through: number): Promise<void> {
    const [where, data] = [
      { key, expiredThrough: { lt: through } },
      { expiredThrough: through, ...NEXT_REVISION },
    ];
    await this.database.use((sql) => sql.program.updateMany({ where, data }));
  }

  async markArchived(key: number, month: Month): Promise<void> {
    const archivedThrough = monthColumn(month);
    const where = { key, archivedThrough: { lt: archivedThrough } };
    await this.database.use((sql) => sql.program.updateMany({ where, data: { archivedThrough, ...NEXT_REVISION } }));
  }

  /** Frees the id. The row stays, so that its key is never given out again. */
  async remove(program: Program, by: string): Promise<void> {
    const data = { id: null, settings: {}, excuses: [], removedAt: Date.now(), ...NEXT_REVISION };
    await this.database.transaction(async (sql) => {
      const { count } = await sql.program.updateMany({ where: { key: program.key, id: program.id }, data });
      if (count > 0) await this.audit.record(sql, { by, action: 'program.removed', program });
    });
  }
}
