import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseDatabaseUrl, type Settings } from '@daymark/common';
import type { Connection } from 'mariadb';
import { ifUnlocked, withDatabase } from '../database/reach';
import { supportedServer } from '../database/server-version';
import { RESTORING_TABLE, someOf, tablesOf } from '../database/tables';
import { LaunchError } from '../launch.error';
import { report } from '../report';
import { DataFolder } from '../serve/data-folder';
import { MysqlStore } from '../stores/mysql.store';
import { MARIADB } from '../stores/products';
import { makePrivateFolder, writePrivateFile } from '../system/private-files';
import { checkBackup, type Heading, keptFilesOf, readSql } from './backup-file';
import { markNewCopy } from './copy-mark';
import { DatabaseTools } from './database-tools';

/** Fills the empty database that `serve` would use, and marks it as a copy. */
export async function restore(settings: Settings, file: string, stop: AbortSignal): Promise<Heading> {
  const heading = await checkBackup(file, stop);
  // Its JSON columns are text, which MySQL would not give back as JSON.
  const needsMariadb = heading.server.startsWith(MARIADB.name);
  const folder = await DataFolder.claim(resolve(settings.DAYMARK_DATA_DIR));

  async function fill(connection: Connection, databaseUrl: string): Promise<void> {
    const { product } = await supportedServer(connection);
    if (needsMariadb && product !== MARIADB) {
      throw new LaunchError(`${file} is from ${heading.server}, and can be restored only to MariaDB.`);
    }
    const tools = await DatabaseTools.obtain(databaseUrl, product, stop);
    await beginOnEmpty(connection, settings.DATABASE_URL ? 'DATABASE_URL' : 'DAYMARK_DATA_DIR');
    report(`Restoring the backup of ${heading.takenAt}`);
    await tools.load(readSql(file));
    await markNewCopy(connection);
    await addKeptFiles(file, folder.path);
    await connection.query(`DROP TABLE ${RESTORING_TABLE}`);
  }

  try {
    if (settings.DATABASE_URL) await alone(settings.DATABASE_URL, fill);
    else {
      const store = await MysqlStore.open(folder.mysqlDir, [], needsMariadb ? [MARIADB] : undefined);
      report(`Starting ${store.name} in ${folder.mysqlDir}`);
      await store.start(stop);
      // Or else `serve` would take an unfinished restore for an unfinished first start, and begin afresh.
      store.markInUse();
      await alone(store.url, fill);
    }
  } finally {
    await folder.release();
  }
  return heading;
}

async function alone(databaseUrl: string, work: (connection: Connection, url: string) => Promise<void>): Promise<void> {
  // A lock's name has at most 64 characters.
  const name = createHash('sha1').update(parseDatabaseUrl(databaseUrl).connection.database).digest('hex');
  const isDone = await withDatabase(
    databaseUrl,
    (connection) =>
      ifUnlocked(connection, [`daymark_restore_${name}`], () => work(connection, databaseUrl).then(() => true)),
    { create: true },
  );
  if (!isDone) throw new LaunchError('Another restore into this database is running.');
}

/** What a restore that was cut off has left counts as empty. */
async function beginOnEmpty(connection: Connection, variable: string): Promise<void> {
  const tables = await tablesOf(connection);
  if (tables.length > 0 && !tables.includes(RESTORING_TABLE)) {
    throw new LaunchError(
      `The database in ${variable} is not empty (${someOf(tables)}). Name an empty one. Nothing was changed.`,
    );
  }
  await connection.query(`CREATE TABLE IF NOT EXISTS ${RESTORING_TABLE} (id INT PRIMARY KEY)`);
  for (const table of tables.filter((name) => name !== RESTORING_TABLE)) {
    await connection.query(`DROP TABLE ${connection.escapeId(table)}`);
  }
}

/** A file that the folder still has is at least as recent as the backup's. */
async function addKeptFiles(file: string, dataDir: string): Promise<void> {
  for await (const { path, bytes } of keptFilesOf(file)) {
    const target = join(dataDir, path);
    if (existsSync(target)) continue;
    if (dirname(target) !== dataDir) makePrivateFolder(dirname(target));
    writePrivateFile(target, bytes);
  }
}
