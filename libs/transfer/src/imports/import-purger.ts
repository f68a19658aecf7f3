import { Database, Prisma } from '@daymark/database';
import { DAY_MS } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';

const ROWS_PER_DELETE = { import_chunk: 20, import_row: 5000 };

/** Deletes the files of ended imports, and of uploads that broke off. */
@Injectable()
export class ImportPurger {
  constructor(private readonly database: Database) {}

  @Task('purge-imports', 'Deletes the files of ended imports', 2000)
  async purge(stopping: AbortSignal): Promise<void> {
    const ended = await this.database.use(
      (sql) => sql.$queryRaw<{ id: bigint; program_key: bigint }[]>`
        SELECT f.id, f.program_key FROM import_file AS f LEFT JOIN job ON job.id = f.job_id AND job.state = 'running'
        WHERE job.id IS NULL AND (f.job_id IS NOT NULL OR f.created_at < ${Date.now() - DAY_MS})`,
    );
    for (const { id, program_key: programKey } of ended) {
      for (const [table, limit] of Object.entries(ROWS_PER_DELETE)) {
        const statement = Prisma.sql`
          DELETE FROM ${Prisma.raw(table)} WHERE program_key = ${programKey} AND import_id = ${id} LIMIT ${Prisma.raw(String(limit))}`;
        while ((await this.database.use((sql) => sql.$executeRaw(statement))) > 0) stopping.throwIfAborted();
      }
      await this.database.use((sql) => sql.import.deleteMany({ where: { id: Number(id) } }));
    }
  }
}
