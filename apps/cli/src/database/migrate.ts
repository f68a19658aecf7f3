import Module from 'node:module';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseDatabaseUrl } from '@daymark/common';
import type { Connection } from 'mariadb';
import { LaunchError } from '../launch.error';
import { packageRoot } from '../package-root';
import { report } from '../report';
import { startDaemon } from '../system/daemon';
import type { PidFile } from '../system/pid-file';
import { finishMigration, GOES_ON } from './finish-migration';
import { migrationStateOf } from './migration-state';
import { ifUnlocked, withDatabase } from './reach';
import { findRunningReplica } from './running-replicas';
import { supportedServer } from './server-version';

/** How long a start waits for another's migration, or for running replicas to stop. */
export const MIGRATION_TIMEOUT_MS = 60 * 60_000;
const RETRY_MS = 1000;

/** Prisma's is for the whole server, and Prisma gives up on it after ten seconds. So launchers take turns by their own. */
const PRISMA_LOCK = 'prisma_migrate';
const LOCKS = ['daymark_migrate', PRISMA_LOCK];

/** A database that has this one can have been in use. */
const LAST_OF_7B4C624 = '20261231000800_marks';
/** Goes first, so that a replica which wakes or starts meanwhile can do nothing that the other migrations would miss. */
const SHUT_OUT_7B4C624 = '20270104000200_shut_out_7b4c624';

export interface MigrationFiles {
  pidFile: PidFile;
  logFile: string;
}

/** Brings the tables up to date, once no replica is running on them. */
export function migrate(databaseUrl: string, files: MigrationFiles, stop?: AbortSignal): Promise<void> {
  const deadline = performance.now() + MIGRATION_TIMEOUT_MS;
  const told = new Set<string>();
  return withDatabase(
    databaseUrl,
    async (connection) => {
      await supportedServer(connection);
      while ((await migrationStateOf(connection)).pending.length > 0) {
        const outcome = await ifUnlocked(connection, LOCKS, () => attempt(connection, databaseUrl, files));
        if (outcome === null) return;
        const obstacle = outcome ?? 'Another migration is running on this MySQL server.';
        if (performance.now() > deadline) throw new LaunchError(`Gave up after an hour. ${obstacle}`);
        if (!told.has(obstacle)) report(`Waiting. ${obstacle}`);
        told.add(obstacle);
        await sleep(RETRY_MS);
        stop?.throwIfAborted();
      }
    },
    { create: true },
  );
}

/** Returns what stands in the way, or null once the tables are up to date. */
async function attempt(connection: Connection, databaseUrl: string, files: MigrationFiles): Promise<string | null> {
  const { applied, pending, begun } = await migrationStateOf(connection);
  if (pending.length === 0) return null;
  const wasInUse = applied.some(({ name }) => name === LAST_OF_7B4C624);
  const user = wasInUse && (await findRunningReplica(connection));
  if (user) return `The database must be migrated, and ${user} is using it. Stop every replica of the earlier version.`;

  report(begun.length > 0 ? 'Finishing a migration that was cut off' : 'Migrating the database');
  const first = pending.filter((one) => begun.includes(one) || (wasInUse && one.name === SHUT_OUT_7B4C624));
  for (const migration of first) await finishMigration(connection, migration);
  await connection.query('DO RELEASE_LOCK(?)', [PRISMA_LOCK]);
  // The Prisma CLI takes seconds to load, so it runs only when there is work.
  if (pending.length > first.length) await deploy(databaseUrl, files);
  return null;
}

async function deploy(databaseUrl: string, files: MigrationFiles): Promise<void> {
  const root = packageRoot();
  const prismaCli = Module.createRequire(join(root, 'package.json')).resolve('prisma/build/index.js');
  // As a daemon it finishes whatever happens to the launcher.
  const prisma = await startDaemon([process.execPath, prismaCli, 'migrate', 'deploy'], {
    ...files,
    cwd: root,
    env: { ...process.env, DATABASE_URL: prismaUrl(databaseUrl), CHECKPOINT_DISABLE: '1' },
  });
  if (!(await prisma.succeeded)) {
    throw new LaunchError(`The migration failed. From ${files.logFile}:\n${prisma.lastWords()}\n${GOES_ON}`);
  }
}

/** Prisma's migration engine has a driver of its own. It has other names for TLS, and ignores Node's variable. */
function prismaUrl(databaseUrl: string): string {
  const { connection, caFile = process.env.NODE_EXTRA_CA_CERTS } = parseDatabaseUrl(databaseUrl);
  const url = new URL(databaseUrl);
  url.search = '';
  if (connection.ssl) {
    url.searchParams.set('sslaccept', 'strict');
    if (caFile) url.searchParams.set('sslcert', resolve(caFile));
  }
  return url.href;
}
