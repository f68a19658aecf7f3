import { Clock } from '@daymark/common';
import { Database, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import { ProgramSettings } from './settings';

const KEPT_PER_PROGRAM = 1000;

export interface Revision {
  readonly revision: number;
  readonly at: number;
  readonly by: string | null;
  readonly settings: ProgramSettings;
}

/** What a program's settings have been. Unlike the program row's `revision`, these count changes of settings alone. */
@Injectable()
export class RevisionRepository {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Needs the lock on the program's row. Returns the new revision's number. */
  async add(sql: Sql, programKey: number, settings: ProgramSettings, by: string | null): Promise<number> {
    const { _max: latest } = await sql.settingsRevision.aggregate({ where: { programKey }, _max: { revision: true } });
    const revision = (latest.revision ?? 0) + 1;
    await sql.settingsRevision.createMany({ data: { programKey, revision, at: this.clock.now(), by, settings } });
    await sql.settingsRevision.deleteMany({ where: { programKey, revision: { lte: revision - KEPT_PER_PROGRAM } } });
    return revision;
  }

  /** Newest first. */
  async page(programKey: number, before: number | undefined, take: number): Promise<Revision[]> {
    const where = { programKey, revision: { lt: before } };
    const rows = await this.database.use((sql) =>
      sql.settingsRevision.findMany({ where, orderBy: { revision: 'desc' }, take }),
    );
    return rows.map(({ revision, at, by, settings }) => ({
      revision,
      at: Number(at),
      by,
      settings: ProgramSettings.parse(settings),
    }));
  }
}
