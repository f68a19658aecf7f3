import Module from 'node:module';
import { join, resolve } from 'node:path';
import { parseDatabaseUrl } from '@daymark/common';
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
    const cause = sqlMessage || messageOf(error) || code;
    const advice = adviceFor(code, cause);
    throw new LaunchError(`Cannot use MySQL at ${new URL(databaseUrl).host}: ${cause ?? 'no answer'}\n${advice}`);
  }
}

function adviceFor(code: SqlError['code'] | undefined, cause: string | null | undefined): string {
  if (code === 'ER_CANNOT_RETRIEVE_RSA_KEY') {
    return 'Add ssl=true to the query of DATABASE_URL or, on a network you trust, allowPublicKeyRetrieval=true.';
  }
  return cause?.includes('certificate')
    ? 'The certificate must name the host in DATABASE_URL. For a private authority, add ca=/path/to/ca.pem to the query.'
    : 'Check DATABASE_URL, and that the server is running.';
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
