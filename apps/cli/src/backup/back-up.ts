import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Settings } from '@daymark/common';
import { withDatabase } from '../database/reach';
import { supportedServer } from '../database/server-version';
import { report } from '../report';
import { urlOfStoreIn } from '../stores/private-store';
import { checkReplaceable, fileLine, headingLine, type KeptFile, writeBackup } from './backup-file';
import { requireInstallation } from './copy-mark';
import { DatabaseTools } from './database-tools';
import { awaitOutbox } from './outbox-wait';
import { withOwnDatabase } from './own-database';

export interface Backup {
  readonly file: string;
  readonly bytes: number;
  readonly takenAt: string;
  /** Why the latest check-ins may be missing. */
  readonly doubt: string | null;
}

/**
 * An acknowledged check-in moves from a journal and the outbox into MySQL, and only then leaves them. So this takes
 * the three in that order. Everything else is in MySQL before it is answered.
 */
export async function backUp(settings: Settings, file: string, stop: AbortSignal): Promise<Backup> {
  await checkReplaceable(file);
  const takenAt = new Date().toISOString();
  const dataDir = resolve(settings.DAYMARK_DATA_DIR);
  let doubt: string | undefined;

  async function* parts(databaseUrl: string): AsyncGenerator<string | Buffer> {
    const { product, version } = await withDatabase(databaseUrl, async (connection) => {
      await requireInstallation(connection);
      return supportedServer(connection);
    });
    const tools = await DatabaseTools.obtain(databaseUrl, product, stop);
    report(`Backing up ${product.name} to ${file}`);
    yield headingLine({ takenAt, server: `${product.name} ${version}` });
    for (const kept of keptFilesIn(dataDir)) yield fileLine(kept);

    const redisDir = join(dataDir, 'redis');
    const redisUrl = settings.REDIS_URL ?? urlOfStoreIn(redisDir);
    if (redisUrl) doubt = await withDatabase(databaseUrl, (mysql) => awaitOutbox(mysql, redisUrl, settings, stop));
    // A private Redis has one replica, whose journal has a copy of the check-ins in the outbox.
    else if (settings.DATABASE_URL && !existsSync(redisDir)) doubt = 'REDIS_URL is not set';
    yield* tools.dump();
  }

  await withOwnDatabase(settings, stop, (databaseUrl) => writeBackup(file, parts(databaseUrl)));
  return { file, bytes: statSync(file).size, takenAt, doubt: doubt ?? null };
}

function* keptFilesIn(dataDir: string): Generator<KeptFile> {
  const journal = existsSync(join(dataDir, 'journal')) ? readdirSync(join(dataDir, 'journal')) : [];
  for (const path of ['admin-key', ...journal.map((name) => `journal/${name}`)]) {
    try {
      yield { path, bytes: readFileSync(join(dataDir, path)) };
    } catch (error) {
      // A journal file goes once MySQL holds it.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }
}
