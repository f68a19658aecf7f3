import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withConnection } from '../../apps/cli/src/database/connection';
import { finishMigration } from '../../apps/cli/src/database/finish-migration';
import { migrate } from '../../apps/cli/src/database/migrate';
import { listMigrations } from '../../apps/cli/src/database/migration-files';
import { supportedServer } from '../../apps/cli/src/database/server-version';
import { tablesOf } from '../../apps/cli/src/database/tables';
import { report } from '../../apps/cli/src/report';
import { PidFile } from '../../apps/cli/src/system/pid-file';
import { until } from '../support/api';
import { applyMigrations, createDatabase } from '../support/stores';
import { Recording, restoreMysql } from './recording';

jest.mock('../../apps/cli/src/report', () => ({
  ...jest.requireActual('../../apps/cli/src/report'),
  report: jest.fn(),
}));

const recording = new Recording('7b4c624');
const NO_MIGRATION = '0';
const root = mkdtempSync(join(tmpdir(), 'daymark-migrate-'));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => jest.mocked(report).mockClear());

function start(url: string, stop?: AbortSignal) {
  const dir = mkdtempSync(join(root, 'run-'));
  return migrate(url, { pidFile: new PidFile(join(dir, 'pid')), logFile: join(dir, 'log') }, stop);
}
const said = () => jest.mocked(report).mock.calls.flat();
const query = (url, sql) => withConnection(url, (connection) => connection.query(sql), { multipleStatements: true });
const finished = async (url) =>
  (await query(url, 'SELECT * FROM _prisma_migrations WHERE finished_at IS NOT NULL ORDER BY finished_at')).map(
    (row) => row.migration_name,
  );
const ALL = listMigrations().map(({ name }) => name);

test.each([
  ['other tables', 'DROP TABLE _prisma_migrations; CREATE TABLE member (id INT)'],
  [
    "another Prisma project's tables",
    `CREATE TABLE member (id INT);
     INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at) VALUES ('a', '', '0_init', NOW())`,
  ],
])('a database with %s is refused, and left as it is', async (_, sql) => {
  const url = await createDatabase(NO_MIGRATION);
  await query(url, sql);
  const before = await withConnection(url, tablesOf);
  await expect(start(url)).rejects.toThrow(/did not make \(.*member\).*\n.*CREATE DATABASE/);
  expect(await withConnection(url, tablesOf)).toEqual(before);
});

test("a later version's database is refused", async () => {
  const url = await createDatabase();
  await query(url, "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('a', '', '2099_next')");
  await expect(start(url)).rejects.toThrow('A later version of Daymark has migrated this database (2099_next)');
});

test.each([
  ['8.0.36-28', 'is MySQL 8.0.36, and Daymark needs 8.4 or later'],
  ['10.6.18-MariaDB-log', 'is MariaDB 10.6.18, and Daymark needs 10.11 or later'],
])('the server %s is too old', async (text, message) => {
  await expect(supportedServer({ query: async () => [{ text }] })).rejects.toThrow(message);
});

test('every migration can run again at its end, and then changes nothing', async () => {
  const url = await createDatabase(NO_MIGRATION);
  await withConnection(url, async (connection) => {
    async function contents() {
      const tables = [];
      for (const table of await tablesOf(connection)) {
        if (table === '_prisma_migrations') continue;
        const [shape] = await connection.query(`SHOW CREATE TABLE ${table}`);
        const [{ Checksum }] = await connection.query(`CHECKSUM TABLE ${table}`);
        tables.push([shape['Create Table'].replace(/AUTO_INCREMENT=\d+/, ''), String(Checksum)]);
      }
      return tables;
    }
    for (const migration of listMigrations()) {
      await applyMigrations(url, migration.name);
      if (migration.name === recording.installation.lastMigration) await query(url, recording.text('mysql.sql'));
      const once = await contents();
      await finishMigration(connection, migration);
      expect([migration.name, await contents()]).toEqual([migration.name, once]);
    }
  });
});

test('a migration that was cut off says why it cannot go on, and is finished once it can', async () => {
  const url = await restoreMysql(recording);
  const cut = listMigrations().find(({ name }) => name.endsWith('_bookings'));
  await applyMigrations(url, ALL[ALL.indexOf(cut.name) - 1]);
  await query(
    url,
    `INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('a', '', '${cut.name}');
     ${readFileSync(cut.sqlFile, 'utf8').split(/;$/m)[0]};
     RENAME TABLE user_sign_history TO set_aside`,
  );
  await expect(start(url)).rejects.toThrow(/_bookings failed: Table .* doesn't exist\nMend the cause and start again/);

  await query(url, 'RENAME TABLE set_aside TO user_sign_history');
  await start(url);
  expect(said()).toContain('Finishing a migration that was cut off');
  expect((await finished(url)).sort()).toEqual(ALL);
  await query(url, 'SELECT bookings FROM user_sign_history, author');
});

test('replicas that start together wait for a migration that is running, and then one of them migrates', async () => {
  const url = new URL(await createDatabase(NO_MIGRATION));
  url.pathname += '_missing';
  let starts;
  await withConnection(process.env.TEST_DATABASE_URL, async (orphan) => {
    await orphan.query("DO GET_LOCK('prisma_migrate', 60)");
    starts = Promise.all([1, 2, 3].map(() => start(url.href)));
    await until(() => expect(said().filter((line) => line.includes('Another migration is running'))).toHaveLength(3));
  });
  await starts;
  expect(said().filter((line) => line === 'Migrating the database')).toHaveLength(1);
  expect(await finished(url.href)).toEqual(ALL);
});

test('nothing is migrated while a replica of 7b4c624 runs, and it is shut out before anything else changes', async () => {
  const url = await restoreMysql(recording);
  const before = await finished(url);
  await withConnection(url, async (replica) => {
    const readCursors = () => replica.query('SELECT id, term, `cursor` FROM redis_partition');
    const isWaiting = () => expect(said().join()).toMatch(/is using it. Stop every replica/);
    const stop = new AbortController();
    const givenUp = start(url, stop.signal).catch((error) => error);
    await until(() => readCursors().then(isWaiting));
    stop.abort();
    expect(await givenUp).toBe(stop.signal.reason);
    expect(await finished(url)).toEqual(before);

    // A connection that is only open holds up nothing.
    await start(url);
  });
  const after = await finished(url);
  expect(after[before.length]).toMatch(/shut_out_7b4c624$/);
  expect(after.sort()).toEqual(ALL);
});
