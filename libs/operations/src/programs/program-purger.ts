import { BackgroundLoop, Chores } from '@daymark/common';
import { Database, Prisma } from '@daymark/database';
import { SpaceRemover } from '@daymark/member';
import { Locks } from '@daymark/redis';
import { TopLists } from '@daymark/stats';
import { Injectable, type BeforeApplicationShutdown, type OnApplicationBootstrap } from '@nestjs/common';

const CHECK_MS = 2000;
const ROWS_PER_DELETE = 5000;
/** Work that began before the removal can still write, so the purge is repeated for this long. */
const SETTLE_MS = 20_000;

/** Every table with a `program_key`. A test holds this list to the schema. */
export const PROGRAM_TABLES = [
  'member',
  'user_sign',
  'user_sign_history',
  'ledger',
  'tombstone',
  'token_cutoff',
  'token_cutoff_head',
  'job',
  'import_file',
  'import_chunk',
  'import_row',
  'cohort',
  'read_list',
  'read_block',
  'reach',
  'campaign',
  'participant',
  'verification',
  'board_count',
  'event_feed',
  'event_batch',
  'event_erasure',
  'due_day',
  'due_member',
  'webhook',
  'webhook_delivery',
];

/** Deletes the data of removed programs from both stores, in small steps. */
@Injectable()
export class ProgramPurger implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly loop = new BackgroundLoop('ProgramPurger', CHECK_MS, (stopping) => this.purge(stopping));

  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly spaces: SpaceRemover,
    private readonly topLists: TopLists,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.start(this.loop);
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.loop.stop();
  }

  private async purge(stopping: AbortSignal): Promise<void> {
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
      await this.spaces.remove(keys, stopping);
      for (const key of keys) await this.topLists.drop(key);
      const where = { key: { in: keys }, removedAt: { lt: startedAt - SETTLE_MS } };
      await this.database.use((sql) => sql.program.updateMany({ where, data: { removedAt: null } }));
    });
  }
}
