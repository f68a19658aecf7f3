import { tmpdir } from 'node:os';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError } from '@daymark/common';
import { Database } from '@daymark/database';
import { withConnection } from '../../apps/cli/src/database/connection';
import { migrateUnlessAway } from '../../apps/cli/src/database/migrate-unless-away';
import { PidFile } from '../../apps/cli/src/system/pid-file';
import { until } from '../support/api';
import { Deployment } from '../support/deployment';
import { freshly, journalsEmptied } from '../support/own-stores';
import { relayTo } from '../support/relay';
import { applyMigrations, startMysql } from '../support/stores';

const SETTINGS = { clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10] } };
const healthOf = async ({ api }) => (await api.ok('GET', '/health/ready')).details.checkIns.mysql;
const portOf = (url) => Number(new URL(url).port);

let deployment: Deployment;
let relay: Awaited<ReturnType<typeof relayTo>>;
const start = (options = {}) => deployment.start({ env: { DATABASE_URL: relay.url }, ...options });
const goAway = () => (relay.moveTo(null), relay.cut());
const comeBack = () => relay.moveTo(portOf(deployment.env.DATABASE_URL));

beforeEach(async () => {
  deployment = await Deployment.create();
  relay = await relayTo(deployment.env.DATABASE_URL);
});
afterEach(() => deployment.stop());

test('a read-only MySQL is down, serves reads, fails a first start, and is left for a writable one', async () => {
  // The same account as on the other server, but without the right to write to a read-only one.
  const { password, pathname } = new URL(relay.url);
  const database = pathname.slice(1);
  const old = await startMysql((dir) => {
    const statements = [
      `CREATE USER daymark@'127.0.0.1' IDENTIFIED BY '${password}', boss@'127.0.0.1' IDENTIFIED BY '${password}'`,
      "GRANT ALL ON *.* TO boss@'127.0.0.1'",
      ...['daymark', database].flatMap((name) => [
        `CREATE DATABASE ${name}`,
        `GRANT ALL ON ${name}.* TO daymark@'127.0.0.1'`,
      ]),
    ];
    writeFileSync(join(dir, 'password'), password);
    writeFileSync(join(dir, 'accounts.sql'), `${statements.join(';\n')};\n`);
    return [`--init-file=${join(dir, 'accounts.sql')}`];
  });
  try {
    const run = (sql) => withConnection(old.url, (connection) => connection.query(sql), { user: 'boss' });
    await applyMigrations(new URL(database, old.url).href);
    relay.moveTo(old.port);
    const replica = await start();
    expect(await healthOf(replica)).toBe('up');

    await run('SET GLOBAL read_only = ON');
    expect(await healthOf(replica)).toBe('down');
    const pool = replica.app.get(Database);
    const write = () => pool.use((sql) => sql.$executeRaw`DELETE FROM verification`);
    await expect(write()).rejects.toThrow('MySQL is not available');
    expect((await replica.api.program('daily').user('ann').send('GET', '/ledger')).status).toBe(200);
    await expect(start()).rejects.toThrow(/DATABASE_URL.*read-only/);
    await replica.stop();
    const restarted = await start({ dataDir: replica.dataDir });
    await until(() => restarted.api.ok('GET', '/v1/keys'));

    const [{ name }] = await run(`SELECT name FROM ${database}.installation`);
    await deployment.query('INSERT INTO installation (id, name, secret) VALUES (1, ?, ?)', [name, Buffer.alloc(32)]);
    const reached = async () => {
      const ask = (sql) => sql.$queryRaw`SELECT @@port AS port, SLEEP(0.05)`;
      const answers = await Promise.all([1, 2, 3, 4].map(() => restarted.app.get(Database).use(ask)));
      return answers.map(([{ port }]) => Number(port));
    };
    expect(await reached()).toEqual(Array(4).fill(old.port));
    const port = comeBack();
    await until(async () => expect(await reached()).toEqual(Array(4).fill(port)));
    expect(await healthOf(restarted)).toBe('up');
    await restarted.stop();
  } finally {
    await old.stop();
  }
});

test('a pool that is stuck on a silent primary leaves it', async () => {
  const replica = await start();
  const database = replica.app.get(Database);
  const nap = (seconds) => database.use((sql) => sql.$queryRaw`SELECT SLEEP(${seconds})`);
  await Promise.all(Array.from({ length: 40 }, () => nap(0.2)));
  relay.silence();
  await Promise.allSettled(Array.from({ length: 40 }, () => nap(0)));
  await until(() => nap(0), 15_000);
  await until(async () => expect(await healthOf(replica)).toBe('up'));
});

test('a replica keeps to its connection_limit', async () => {
  const { app } = await start({ env: { DATABASE_URL: `${relay.url}?connection_limit=6` } });
  const nap = () => app.get(Database).use((sql) => sql.$queryRaw`SELECT SLEEP(0.1)`);
  await Promise.all(Array.from({ length: 30 }, nap));
  expect(relay.connections()).toBe(6);
});

describe('while MySQL is away', () => {
  test('a replica that has run before starts, and takes check-ins from those whom it knew', async () => {
    const first = await start();
    const { id, path } = await first.api.createProgram(SETTINGS);
    const newKey = (name) => first.api.ok('POST', '/v1/keys', { name });
    const [kept, revoked] = [await newKey('kept'), await newKey('revoked')];
    const tokenOf = async (userId) => (await first.api.ok('POST', `${path}/users/${userId}/tokens`)).token;
    const [bob, eve] = [await tokenOf('bob'), await tokenOf('eve')];
    await first.api.ok('DELETE', `/v1/keys/${revoked.id}`);
    await first.api.ok('DELETE', `${path}/users/eve`);
    await first.stop();

    const folder = join(first.dataDir, 'last-known');
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    for (const file of readdirSync(folder).map((name) => join(folder, name))) {
      expect(statSync(file).mode & 0o777).toBe(0o600);
      expect(readFileSync(file, 'utf8')).not.toContain(kept.key);
    }

    goAway();
    const next = await start({ dataDir: first.dataDir });
    const checkIn = async (key, userId) => (await next.api.as(key).program(id).user(userId).checkIn()).status;
    expect([await checkIn(kept.key, 'ann'), await checkIn(bob, 'bob')]).toEqual([202, 202]);
    expect([await checkIn(revoked.key, 'cat'), await checkIn(eve, 'eve')]).toEqual([503, 401]);
    expect(await healthOf(next)).toBe('down');

    comeBack();
    await journalsEmptied(next);
    for (const userId of ['ann', 'bob']) expect((await freshly(next.api.program(id).user(userId))).points).toBe(10);
    expect([await checkIn(kept.key, 'cat'), await checkIn(revoked.key, 'cat')]).toEqual([201, 401]);
  });

  test('the launcher goes on only where it has seen the tables up to date', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'daymark-launch-'));
    const files = { pidFile: new PidFile(join(dir, 'migration')), logFile: join(dir, 'log') };
    const launch = (url = relay.url, note = 'note') => migrateUnlessAway(url, files, join(dir, note));
    await launch();
    await expect(launch(Object.assign(new URL(relay.url), { password: 'wrong' }).href)).rejects.toThrow('denied');
    goAway();
    await launch();
    await expect(launch(relay.url, 'no-note')).rejects.toThrow('Cannot use MySQL');
    await expect(launch(`${relay.url}_other`)).rejects.toThrow('Cannot use MySQL');
    rmSync(dir, { recursive: true });
  });

  test('a first start, one on another database, and a wrong password are refused', async () => {
    const { dataDir, stop } = await start();
    await stop();
    const wrong = Object.assign(new URL(relay.url), { password: 'wrong' }).href;
    await expect(start({ dataDir, env: { DATABASE_URL: wrong } })).rejects.toThrow('Access denied');
    goAway();
    await expect(start()).rejects.toThrow(ConfigError);
    await expect(start({ dataDir, env: { DATABASE_URL: `${relay.url}_other` } })).rejects.toThrow(ConfigError);
    comeBack();
  });

  test.each([
    ['another installation', "UPDATE installation SET name = 'another'"],
    ['a later release', "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '3000')"],
  ])('a replica that started does not write to the database of %s that comes back', async (_, change) => {
    const { dataDir, stop } = await start();
    await stop();
    goAway();
    const next = await start({ dataDir });
    expect((await next.api.program('daily').user('ann').checkIn()).status).toBe(202);
    await deployment.query(change);
    comeBack();
    await until(() => expect(next.logs.join()).toContain('another installation'));
    expect(await healthOf(next)).toBe('down');
    await next.stop();
    expect(await deployment.value('SELECT COUNT(*) FROM member')).toBe(0);
  });
});

test('as a process, its threads share 20 connections, and both start while MySQL is away', async () => {
  const env = { DATABASE_URL: relay.url };
  const first = await deployment.spawn({ env });
  const program = await first.api.createProgram(SETTINGS);
  await program.user('ann').checkIn();
  const release = await deployment.holdLock('LOCK TABLES program WRITE, server_key WRITE, event_batch WRITE');
  const reads = Promise.all(Array.from({ length: 40 }, () => first.api.send('GET', '/v1/keys')));
  await until(() => expect(relay.connections()).toBeGreaterThanOrEqual(15));
  await release();
  await reads;
  expect(relay.connections()).toBeLessThanOrEqual(20);
  expect(await first.kill('SIGTERM')).toBe(0);

  goAway();
  const next = await deployment.spawn({ env, dataDir: first.dataDir });
  const bob = next.api.program(program.id).user('bob');
  expect((await bob.checkIn()).status).toBe(202);
  comeBack();
  await journalsEmptied(next);
  expect((await freshly(bob)).points).toBe(10);
});
