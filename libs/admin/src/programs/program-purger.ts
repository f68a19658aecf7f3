import { Database, Prisma, PROGRAM_TABLES } from '@daymark/database';
import { MemberStore } from '@daymark/member-store';
import { Locks } from '@daymark/redis';
import { TopLists } from '@daymark/stats';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';

const ROWS_PER_DELETE = 5000;
/** Work that began before the removal can still write, so the purge is repeated for this long. */
const SETTLE_MS = 20_000;

/** Deletes the data of removed programs from both stores, in small steps. */
@Injectable()
export class ProgramPurger {
  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly store: MemberStore,
    private readonly topLists: TopLists,
  ) {}

  @Task('purge-programs', 'Deletes the data of removed programs', 2000)
  async purge(stopping: AbortSignal): Promise<void> {
    const startedAt = Date.now();
    const removed = await this.database.use((sql) =>
      sql.program.findMany({ where: { removedAt: { not: null } }, select: { key: true } }),
    );
    if (removed.length === 0) return;
    const keys = removed.map(({ key }) => key);
    await this.locks.holdIfFree('purge', async () => {
      for (const table of PROGRAM_TABLES) {
        const statement = Prisma.sql`
          DELETE FROM ${Prisma.raw(`\`${table}\``)} WHERE program_key IN (${Prisma.join(keys)})
          LIMIT ${Prisma.raw(String(ROWS_PER_DELETE))}`;
        while ((await this.database.use((sql) => sql.$executeRaw(statement))) > 0) stopping.throwIfAborted();
      }
      await this.store.forget(keys, stopping);
      for (const key of keys) await this.topLists.drop(key);
      const where = { key: { in: keys }, removedAt: { lt: startedAt - SETTLE_MS } };
      await this.database.use((sql) => sql.program.updateMany({ where, data: { removedAt: null } }));
    });
  }
}
