import { Database, Prisma, type Sql } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import { DAY_MS, MINUTE_MS } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { shortened } from './job-failure';
import type { BadRow } from './job.schemas';

const KEEP_MS = 30 * DAY_MS;
const KEPT_PER_PROGRAM = 200;
const ROWS_PER_DELETE = 500;

/** Deletes old jobs, and takes erased members out of the results and errors of the others. */
@Injectable()
export class JobPurger {
  constructor(private readonly database: Database) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    return {
      store: async (sql) => {
        for (const change of changes) if (change.isErasure) await forget(sql, change);
      },
    };
  }

  @Task('purge-jobs', 'Deletes old jobs', 10 * MINUTE_MS)
  async purge(stopping: AbortSignal): Promise<void> {
    for (;;) {
      stopping.throwIfAborted();
      const old = await this.database.use(
        (sql) => sql.$queryRaw<{ id: string }[]>`
          SELECT id FROM (
            SELECT id, created_at, ROW_NUMBER() OVER (PARTITION BY program_key ORDER BY created_at DESC) AS place
            FROM job WHERE state <> 'running'
          ) AS finished
          WHERE place > ${KEPT_PER_PROGRAM} OR created_at < ${Date.now() - KEEP_MS}
          LIMIT ${Prisma.raw(String(ROWS_PER_DELETE))}`,
      );
      if (old.length === 0) return;
      await this.database.use((sql) => sql.job.deleteMany({ where: { id: { in: old.map(({ id }) => id) } } }));
    }
  }
}

type Naming = { userId?: string | null } & Pick<BadRow, 'params'>;

async function forget(sql: Sql, { program, userId }: Change): Promise<void> {
  const quoted = shortened(userId);
  const isOther = (item: Naming): boolean =>
    item.userId !== userId && item.params?.userId !== quoted && item.params?.value !== quoted;
  const naming = await sql.$queryRaw<{ id: string }[]>`
    SELECT id FROM job WHERE program_key = ${program.key} AND (
      JSON_CONTAINS(JSON_EXTRACT(result, '$.findings[*].userId', '$.sample[*].userId'), ${JSON.stringify(userId)}) OR
      JSON_CONTAINS(JSON_EXTRACT(error, '$.badRows[*].params.userId', '$.badRows[*].params.value'), ${JSON.stringify(quoted)}))`;
  for (const { id } of naming) {
    const [row] = await sql.$queryRaw<{ json: string }[]>`
      SELECT CAST(IF(state = 'failed', error, result) AS CHAR) AS json FROM job WHERE id = ${id} FOR UPDATE`;
    if (!row) continue;
    const kept = JSON.parse(row.json) as Partial<Record<'findings' | 'sample' | 'badRows', Naming[]>> & {
      detail?: string;
    };
    // An error's detail repeats its first bad row.
    if (kept.badRows?.[0] && !isOther(kept.badRows[0])) kept.detail = 'The row of an erased user cannot be read.';
    for (const list of ['findings', 'sample', 'badRows'] as const) kept[list] &&= kept[list].filter(isOther);
    await sql.job.updateMany({ where: { id }, data: kept.badRows ? { error: kept } : { result: kept } });
  }
}
