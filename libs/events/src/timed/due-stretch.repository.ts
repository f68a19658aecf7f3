import { chunks } from '@daymark/common';
import { Database } from '@daymark/database';
import type { MemberFilter } from '@daymark/member-store';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

/** Some of a program's members, of whom those that pass a filter may be due. */
export interface Stretch {
  readonly after?: UserId;
  readonly through?: UserId;
  readonly filter: MemberFilter;
  /** A replica must know this revision and instant, or it would find nothing due. */
  readonly revision: number;
  readonly at: number;
}

export interface SharedStretch extends Stretch {
  readonly id: bigint;
}

const ROWS_PER_INSERT = 1000;

@Injectable()
export class DueStretchRepository {
  constructor(private readonly database: Database) {}

  /** In place of any that an earlier sweep left. */
  async replace(programKey: number, stretches: readonly Stretch[]): Promise<void> {
    await this.database.use((sql) => sql.dueStretch.deleteMany({ where: { programKey } }));
    for (const part of chunks(stretches, ROWS_PER_INSERT)) {
      const data = part.map(({ filter, ...stretch }) => ({ programKey, task: { ...stretch, filter: { ...filter } } }));
      await this.database.use((sql) => sql.dueStretch.createMany({ data }));
    }
  }

  async first(programKey: number, take: number): Promise<SharedStretch[]> {
    const rows = await this.database.use((sql) =>
      sql.dueStretch.findMany({ where: { programKey }, orderBy: { id: 'asc' }, take }),
    );
    return rows.map(({ id, task }) => ({ ...(task as unknown as Stretch), id }));
  }

  async has(id: bigint): Promise<boolean> {
    return (await this.database.use((sql) => sql.dueStretch.count({ where: { id } }))) > 0;
  }

  async remove(id: bigint): Promise<void> {
    await this.database.use((sql) => sql.dueStretch.deleteMany({ where: { id } }));
  }
}
