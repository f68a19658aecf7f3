import { join, resolve } from 'node:path';
import type { Settings } from '@daymark/common';
import { LaunchError } from '../launch.error';
import { report } from '../report';
import { DataFolder } from '../serve/data-folder';
import { MysqlStore } from '../stores/mysql.store';
import { urlOfStoreIn } from '../stores/private-store';

/** Works on the database that `serve` would use. A private MySQL that is not running is started for the while. */
export async function withOwnDatabase<T>(
  settings: Settings,
  stop: AbortSignal,
  work: (databaseUrl: string) => Promise<T>,
): Promise<T> {
  const dataDir = resolve(settings.DAYMARK_DATA_DIR);
  const mysqlDir = join(dataDir, 'mysql');
  if (settings.DATABASE_URL) return work(settings.DATABASE_URL);
  if (!MysqlStore.hasDatabaseIn(mysqlDir)) {
    throw new LaunchError(`${dataDir} holds no database. Set DAYMARK_DATA_DIR or DATABASE_URL as for the service.`);
  }
  const running = urlOfStoreIn(mysqlDir);
  if (running) return work(running);

  const folder = await DataFolder.claim(dataDir);
  try {
    const store = await MysqlStore.open(mysqlDir);
    report(`Starting ${store.name} in ${mysqlDir}`);
    await store.start(stop);
    return await work(store.url);
  } finally {
    await folder.release();
  }
}
