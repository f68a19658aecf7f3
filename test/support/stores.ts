import { execFileSync, spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withConnection } from '../../apps/cli/src/database/connection';
import { listMigrations } from '../../apps/cli/src/database/migration-files';
import { MysqlStore } from '../../apps/cli/src/stores/mysql.store';
import type { PrivateStore } from '../../apps/cli/src/stores/private-store';
import { RedisStore } from '../../apps/cli/src/stores/redis.store';

export interface TestStore {
  readonly url: string;
  readonly port: number;
  readonly dir: string;
  /** Changes with each `start`, and is undefined while the server is down. */
  readonly pid: number | undefined;
  /** SIGKILL. Resolves once the process is gone. */
  kill(): Promise<void>;
  freeze(): void;
  thaw(): void;
  /** Starts it again after `kill`, on the same port and data. */
  start(): Promise<void>;
  /** Ends it for good, and deletes its data. */
  stop(): Promise<void>;
}

const SMALL_MYSQL = [
  '--innodb-buffer-pool-size=128M',
  '--loose-innodb-redo-log-capacity=96M',
  '--loose-innodb-log-file-size=96M',
  // Tests kill processes and not machines, so nothing needs to reach the disk. Creating tables is three times as fast.
  '--innodb-flush-method=nosync',
  '--innodb-doublewrite=0',
  '--loose-innodb-file-per-table=0',
];

// Prisma's own record of migrations, so that `daymark serve` accepts a database that was migrated here.
const MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at DATETIME(3),
  migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at DATETIME(3),
  started_at DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3), applied_steps_count INT UNSIGNED NOT NULL DEFAULT 0)`;

// Reads the server's pid after each change. Its input closes however the tests end, even by `kill -9`.
const REAPER = 'while read -r line; do pid=$line; done; [ -z "$pid" ] || { kill -9 "$pid"; sleep 1; }; rm -rf "$1"';

/** The URL of a new, migrated, empty database on the shared server. It may stop at an older migration. */
export async function createDatabase(lastMigration?: string): Promise<string> {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('TEST_DATABASE_URL is not set. Run the tests with `npm test`.');
  const name = `daymark_test_${randomBytes(6).toString('hex')}`;
  await withConnection(serverUrl, (connection) => connection.query(`CREATE DATABASE ${name}`));
  const url = new URL(serverUrl);
  url.pathname = name;
  await applyMigrations(url.href, lastMigration);
  return url.href;
}

/** A Redis of the test's own. `extraArgs` go on its command line: `['--maxmemory', '1mb']`. */
export function startRedis(extraArgs: string[] = []): Promise<TestStore> {
  return startThrowaway((dir) => RedisStore.open(dir, extraArgs));
}

/** A MySQL of the test's own. Its URL names a migrated, empty database. */
export function startMysql(argsFor = (_dir: string): string[] => []): Promise<TestStore> {
  return startThrowaway(
    (dir) => MysqlStore.open(dir, [...SMALL_MYSQL, ...argsFor(dir)]),
    async (store) => {
      await applyMigrations(store.url);
      store.markInUse();
    },
  );
}

/** Applies those that the database lacks. Runs the SQL itself, since the Prisma CLI takes seconds to load. */
export async function applyMigrations(url: string, last?: string): Promise<void> {
  await withConnection(
    url,
    async (connection) => {
      await connection.query(MIGRATIONS_TABLE);
      const applied = await connection.query('SELECT migration_name FROM _prisma_migrations');
      for (const { name, sqlFile } of listMigrations()) {
        if (applied.some((row) => row.migration_name === name)) continue;
        if (last !== undefined && name > last) break;
        const sql = readFileSync(sqlFile, 'utf8');
        await connection.query(sql);
        await connection.query(
          'INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES (UUID(), ?, ?, NOW(3))',
          [createHash('sha256').update(sql).digest('hex'), name],
        );
      }
    },
    { multipleStatements: true },
  );
}

function stateOf(pid: number) {
  if (process.platform !== 'linux') return execFileSync('ps', ['-o', 'state=', '-p', String(pid)]).toString();
  return readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/^.*\) /s, '');
}

async function startThrowaway<Store extends PrivateStore>(
  open: (dir: string) => Promise<Store>,
  setUp?: (store: Store) => Promise<void>,
): Promise<TestStore> {
  const dir = mkdtempSync(join(tmpdir(), 'daymark-test-'));
  const store = await open(dir);
  const reaper = spawn('/bin/sh', ['-c', REAPER, 'sh', dir], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  const reaped = once(reaper, 'exit');
  reaper.unref();
  (reaper.stdin as Socket).unref();
  const tellReaper = () => reaper.stdin.writable && reaper.stdin.write(`${store.pidFile.pid ?? ''}\n`);

  const handle: TestStore = {
    dir,
    get url() {
      return store.url;
    },
    get port() {
      return store.port;
    },
    get pid() {
      return store.pidFile.pid;
    },
    freeze() {
      store.pidFile.signal('SIGSTOP');
      // The other threads go on answering until the one that got the signal has had a core.
      while (handle.pid !== undefined && !stateOf(handle.pid).startsWith('T')) continue;
    },
    thaw: () => store.pidFile.signal('SIGCONT'),
    async kill() {
      await store.pidFile.killAfter(0);
      tellReaper();
    },
    async start() {
      if (handle.pid !== undefined) return;
      const whileStarting = setInterval(tellReaper, 50);
      await store.start().finally(() => clearInterval(whileStarting));
      tellReaper();
    },
    async stop() {
      await handle.kill();
      reaper.ref();
      reaper.stdin.end();
      await reaped;
    },
  };

  try {
    await handle.start();
    await setUp?.(store);
  } catch (error) {
    await handle.stop();
    throw error;
  }
  return handle;
}
