import Module from 'node:module';
import { join } from 'node:path';
import type { SqlError } from 'mariadb';
import { LaunchError } from '../launch.error';
import { packageRoot } from '../package-root';
import { messageOf, report } from '../report';
import { startDaemon } from '../system/daemon';
import type { PidFile } from '../system/pid-file';
import { withConnection } from './connection';
import { listMigrations } from './migration-files';

/** How long a start waits for the migration of a launcher that was killed. */
export const MIGRATION_TIMEOUT_MS = 60 * 60_000;

export interface MigrationFiles {
  pidFile: PidFile;
  logFile: string;
}

/** Brings the tables up to date. The Prisma CLI takes seconds to load, so it runs only when there is work. */
export async function migrate(databaseUrl: string, files: MigrationFiles): Promise<void> {
  const applied = await appliedMigrations(databaseUrl);
  if (listMigrations().every(({ name }) => applied.includes(name))) return;

  report('Migrating the database');
  const root = packageRoot();
  const prismaCli = Module.createRequire(join(root, 'package.json')).resolve('prisma/build/index.js');
  // As a daemon it finishes whatever happens to the launcher. MySQL cannot roll back half a migration.
  const prisma = await startDaemon([process.execPath, prismaCli, 'migrate', 'deploy'], {
    ...files,
    cwd: root,
    env: { ...process.env, DATABASE_URL: prismaUrl(databaseUrl), CHECKPOINT_DISABLE: '1' },
  });
  if (!(await prisma.succeeded)) {
    throw new LaunchError(`The migration failed. From ${files.logFile}:\n${prisma.lastWords()}`);
  }
}

async function appliedMigrations(databaseUrl: string): Promise<string[]> {
  try {
    const rows = await withConnection(databaseUrl, (connection) =>
      connection.query<{ name: string }[]>(
        'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL',
      ),
    );
    return rows.map(({ name }) => name);
  } catch (error) {
    const { code, sqlMessage } = error as Partial<SqlError>;
    // Prisma creates either.
    if (code === 'ER_BAD_DB_ERROR' || code === 'ER_NO_SUCH_TABLE') return [];
    const advice =
      code === 'ER_CANNOT_RETRIEVE_RSA_KEY'
        ? 'Add ssl=true to the query of DATABASE_URL or, on a network you trust, allowPublicKeyRetrieval=true.'
        : 'Check DATABASE_URL, and that the server is running.';
    const cause = sqlMessage || messageOf(error) || code;
    throw new LaunchError(`Cannot use MySQL at ${new URL(databaseUrl).host}: ${cause ?? 'no answer'}\n${advice}`);
  }
}

/** Prisma's migration engine has a driver of its own, which asks for TLS by another name. */
function prismaUrl(databaseUrl: string): string {
  const url = new URL(databaseUrl);
  if (url.searchParams.get('ssl') === 'true' && !url.searchParams.has('sslaccept')) {
    url.searchParams.set('sslaccept', 'strict');
  }
  return url.href;
}
