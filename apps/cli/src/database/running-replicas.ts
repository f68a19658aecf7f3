import type { Connection, SqlError } from 'mariadb';
import { poll } from '../system/poll';

const QUIET_MS = 2000;

interface Process {
  readonly Host: string;
  readonly db: string | null;
  readonly Info: string | null;
}

/**
 * Names something that is using the database, if a replica or a long transaction is.
 *
 * A replica of any release reads the cursors five times a second, so it soon shows as waiting for a lock on their table.
 * Open connections would not tell: they may be a proxy's, or somebody's shell.
 */
export async function findRunningReplica(connection: Connection): Promise<string | undefined> {
  const [{ database }] = await connection.query<[{ database: string }]>('SELECT DATABASE() AS `database`');
  await connection.query('SET SESSION lock_wait_timeout = 1');
  try {
    await connection.query('LOCK TABLES redis_partition WRITE');
    let reader: Process | undefined;
    await poll(async () => {
      const processes = await connection.query<Process[]>('SHOW FULL PROCESSLIST');
      reader = processes.find(({ db, Info }) => db === database && Info?.includes('FROM redis_partition'));
      return reader !== undefined;
    }, QUIET_MS);
    return reader && `a replica at ${reader.Host.replace(/:\d+$/, '')}`;
  } catch (error) {
    if ((error as SqlError).code !== 'ER_LOCK_WAIT_TIMEOUT') throw error;
    return 'a replica or a backup';
  } finally {
    await connection.query('UNLOCK TABLES');
    await connection.query('SET SESSION lock_wait_timeout = DEFAULT');
  }
}
