import { resolve } from 'node:path';
import type { Settings } from '@daymark/common';
import { migrateUnlessAway } from '../database/migrate-unless-away';
import { report } from '../report';
import { MysqlStore } from '../stores/mysql.store';
import { RedisStore } from '../stores/redis.store';
import { keepRunning } from '../stores/supervisor';
import { adminKeyFor } from './admin-key';
import { DataFolder } from './data-folder';
import { runServer } from './server-process';
import type { Running } from './welcome';

/** Runs the stores and the server until `stop` is signalled or the server ends, and leaves nothing running. */
export async function launch(
  settings: Settings,
  stop: AbortSignal,
  announce: (running: Running) => void,
): Promise<void> {
  const folder = await DataFolder.claim(resolve(settings.DAYMARK_DATA_DIR));
  const serverEnded = new AbortController();
  const supervisors: Promise<void>[] = [];

  async function start<Store extends RedisStore | MysqlStore>(store: Store): Promise<Store> {
    stop.throwIfAborted();
    report(`Starting ${store.name} in ${store.options.dir}`);
    const daemon = await store.start(stop);
    supervisors.push(keepRunning(store, daemon, serverEnded.signal));
    return store;
  }

  try {
    const adminKey = adminKeyFor(settings.DAYMARK_ADMIN_KEY, folder.adminKeyFile);
    const redisUrl = settings.REDIS_URL ?? (await start(await RedisStore.open(folder.redisDir))).url;
    const mysql = settings.DATABASE_URL ?? (await start(await MysqlStore.open(folder.mysqlDir)));
    const databaseUrl = typeof mysql === 'string' ? mysql : mysql.url;

    await migrateUnlessAway(databaseUrl, folder.migration, folder.migratedFile, stop);
    if (mysql instanceof MysqlStore) mysql.markInUse();

    stop.throwIfAborted();
    await runServer({
      env: {
        REDIS_URL: redisUrl,
        DATABASE_URL: databaseUrl,
        DAYMARK_ADMIN_KEY: adminKey.value,
        DAYMARK_DATA_DIR: folder.path,
      },
      pidFile: folder.server,
      stop,
      onListening: (url) => announce({ url, dataDir: folder.path, adminKeyFile: adminKey.file }),
    });
  } finally {
    serverEnded.abort();
    await Promise.all(supervisors);
    await folder.release();
  }
}
