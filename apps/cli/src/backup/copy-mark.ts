import { readFileSync } from 'node:fs';
import type { Connection } from 'mariadb';
import { listMigrations } from '../database/migration-files';
import { MIGRATIONS_TABLE, RESTORING_TABLE, tablesOf } from '../database/tables';
import { LaunchError } from '../launch.error';

export async function requireInstallation(connection: Connection): Promise<void> {
  const tables = await tablesOf(connection);
  if (tables.includes(RESTORING_TABLE)) throw new LaunchError('A restore into this database has not finished.');
  if (!['installation', 'redis_partition', MIGRATIONS_TABLE].every((table) => tables.includes(table))) {
    throw new LaunchError('Daymark has never run on this database. Check DATABASE_URL.');
  }
}

/** Gives the database a name of its own in Redis, and holds back its webhooks. A copy keeps the name that it has. */
export async function markCopy(connection: Connection): Promise<void> {
  await createTable(connection);
  await connection.query(
    `INSERT INTO copy_mark (id, name, is_live) VALUES (1, UUID(), FALSE)
     ON DUPLICATE KEY UPDATE name = IF(is_live, UUID(), name), is_live = FALSE`,
  );
}

/** For a database that was just loaded, which may have brought another copy's name with it. */
export async function markNewCopy(connection: Connection): Promise<void> {
  await markLive(connection);
  await markCopy(connection);
}

export async function markLive(connection: Connection): Promise<void> {
  await createTable(connection);
  await connection.query('UPDATE copy_mark SET is_live = TRUE');
}

/** An earlier release's database is left unmigrated, so that going back to that release stays possible. */
async function createTable(connection: Connection): Promise<void> {
  for (const { sqlFile } of listMigrations().filter(({ name }) => name.endsWith('_copy_mark'))) {
    await connection.query(readFileSync(sqlFile, 'utf8'));
  }
}
