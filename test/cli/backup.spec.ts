import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { withConnection } from '../../apps/cli/src/database/connection';
import { tablesOf } from '../../apps/cli/src/database/tables';
import { DataFolder } from '../../apps/cli/src/serve/data-folder';
import { Api, until } from '../support/api';
import { Deployment } from '../support/deployment';
import { journalsEmptied } from '../support/own-stores';
import { createDatabase, startRedis } from '../support/stores';

const BIN = join(__dirname, '../../apps/cli/daymark.js');
const NOTE = "签到 🎁 'quoted' \\ \n-- Daymark file admin-key eA==";

let root: string;
let cleanUps;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'daymark-backup-'));
  cleanUps = [() => rmSync(root, { recursive: true })];
});
afterEach(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

function launch(args: string[], env) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd: root,
    env: { ...process.env, DAYMARK_ADMIN_KEY: undefined, ...env },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([status]) => ({ status, output }));
  cleanUps.push(() => (child.kill(), ended));
  return { child, ended, output: () => output };
}
const daymark = (command: string, env) => launch(command.split(' '), env).ended;
const succeeds = async (command, env) => expect(await daymark(command, env)).toMatchObject({ status: 0 });
const fails = async (command, env, message) =>
  expect(await daymark(command, env)).toEqual({ status: 1, output: expect.stringContaining(message) });

async function deploy(env = {}) {
  const deployment = await Deployment.create({ DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1', ...env });
  cleanUps.push(() => deployment.stop());
  return deployment;
}

async function serve(dataDir: string) {
  const server = launch(['serve', '--json'], { DAYMARK_DATA_DIR: dataDir, PORT: '0' });
  const [, url] = await until(() => {
    expect(server.output()).toContain('"dataDir"');
    return /\{"url":"(.*?)"/.exec(server.output());
  }, 150_000);
  const api = new Api(url, readFileSync(join(dataDir, 'admin-key'), 'utf8').trim());
  return { ...server, api, dataDir };
}

test('a backup under load holds all that was acknowledged, restores on an empty folder, and verifies', async () => {
  const original = await deploy();
  const replica = await original.start();
  const daily = replica.api.program('daily');
  expect((await daily.user('李雷').request('points', { amount: 7, reason: 'test', note: NOTE })).status).toBe(201);
  mkdirSync(join(root, '.daymark'));
  writeFileSync(join(root, '.daymark/admin-key'), original.env.DAYMARK_ADMIN_KEY);

  const acknowledged = [];
  const checkIn = async () => {
    const userIds = Array.from({ length: 50 }, (_, index) => `u${acknowledged.length + index}`);
    await daily.checkInAll(userIds);
    acknowledged.push(...userIds);
  };
  // These stay in the outbox until the backup has begun, and their journal is not the backup's.
  const release = await original.holdLock('SELECT * FROM redis_partition FOR UPDATE');
  for (let batch = 0; batch < 4; batch++) await checkIn();
  const before = [...acknowledged];
  const backup = launch(['backup', 'first.sql.gz'], original.env);
  await until(() => expect(backup.output()).toContain('Backing up'));
  await checkIn();
  await release();
  while (backup.child.exitCode === null && acknowledged.length < 20_000) await checkIn();
  expect(await backup.ended).toMatchObject({ status: 0 });
  expect(statSync(join(root, 'first.sql.gz')).mode & 0o777).toBe(0o600);
  await replica.stop();

  const env = { DAYMARK_DATA_DIR: join(root, 'restored') };
  cleanUps.push(async () => (await DataFolder.claim(env.DAYMARK_DATA_DIR)).release());
  await succeeds('restore first.sql.gz', env);
  const server = await serve(env.DAYMARK_DATA_DIR);
  expect(server.api.key).toBe(original.env.DAYMARK_ADMIN_KEY);
  const restored = server.api.program('daily');
  const balances = (await restored.get('/export?contents=balances')).split('\n').map((row) => row.split(',')[0]);
  expect(balances).toEqual(expect.arrayContaining(before));
  expect(await restored.user('李雷').ledger()).toMatchObject([{ points: 7, note: NOTE }]);
  expect(await restored.runJob('verify')).toMatchObject({ mismatches: 0 });

  // The private MySQL, running and stopped.
  await restored.user('late').checkIn();
  await succeeds('backup running.sql.gz', env);
  await fails('restore first.sql.gz', env, 'already running');
  server.child.kill();
  await server.ended;
  await succeeds('backup stopped.sql.gz', env);
  for (const name of ['running', 'stopped'])
    expect(gunzipSync(readFileSync(join(root, `${name}.sql.gz`))).toString()).toContain('0x6C617465,');
  await fails('restore first.sql.gz', env, 'The database in DAYMARK_DATA_DIR is not empty');
}, 300_000);

test("a copy has neither the original's webhooks nor its Redis keys until it is the live one", async () => {
  const received = [];
  const receiver = createServer(async (request, response) => {
    received.push(JSON.parse(await text(request)).userId);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  cleanUps.push(() => receiver.close().closeAllConnections());
  const original = await deploy();
  const replica = await original.start();
  const url = `http://127.0.0.1:${receiver.address().port}`;
  await replica.api.ok('POST', '/v1/programs/daily/webhooks', { url, types: ['check_in'] });
  await succeeds('backup live.sql.gz', original.env);

  const copy = await deploy({ DATABASE_URL: `${original.env.DATABASE_URL}_copy` });
  const onOriginalKeys = { env: { DAYMARK_NAMESPACE: original.env.DAYMARK_NAMESPACE } };
  await succeeds('restore live.sql.gz', copy.env);
  await expect(copy.start(onOriginalKeys)).rejects.toThrow(/belong to another MySQL database.*mark-live/);
  const beside = await copy.start();
  await beside.api.program('daily').user('rehearsed').checkIn();
  await until(() => expect(beside.logs.join()).toContain('is a copy, so its webhooks wait'));
  await replica.api.program('daily').user('real').checkIn();
  await until(() => expect(received).toEqual(['real']));

  await succeeds('mark-live', copy.env);
  await until(() => expect(received).toEqual(['real', 'rehearsed']));
  await beside.stop();
  expect((await (await copy.start()).api.program('daily').user('rehearsed').checkIn()).status).toBe(200);

  // A successor that is marked before its first start takes the original's keys.
  await replica.stop();
  const successor = await deploy({ DATABASE_URL: `${original.env.DATABASE_URL}_next` });
  await succeeds('restore live.sql.gz', successor.env);
  await succeeds('mark-live', successor.env);
  await (await successor.start(onOriginalKeys)).stop();
  await succeeds('mark-copy', successor.env);
  await expect(successor.start(onOriginalKeys)).rejects.toThrow('belong to another MySQL database');
}, 120_000);

test('while Redis is away, a backup has the queued check-ins of its data folder, and says what it may lack', async () => {
  const redis = await startRedis();
  cleanUps.push(redis.stop);
  const original = await deploy({ REDIS_URL: redis.url });
  const { api, dataDir } = await original.start();
  await redis.kill();
  expect((await api.program('daily').user('queued').checkIn()).status).toBe(202);
  expect(await daymark('backup outage.sql.gz', { ...original.env, DAYMARK_DATA_DIR: dataDir })).toEqual({
    status: 3,
    output: expect.stringMatching(/may lack check-ins.*ECONNREFUSED/),
  });

  const copy = await deploy({ DATABASE_URL: `${original.env.DATABASE_URL}_copy` });
  await succeeds('restore outage.sql.gz', copy.env);
  const restored = await copy.start({ dataDir: join(root, '.daymark') });
  await journalsEmptied(restored);
  expect(await restored.api.program('daily').user('queued').get()).toMatchObject({ totalDays: 1 });
}, 120_000);

test('a backup that fails or is stopped leaves the last one, and its tool gets no password as an argument', async () => {
  const { env } = await deploy();
  await succeeds('backup nightly.sql.gz', env);
  const last = readFileSync(join(root, 'nightly.sql.gz'));
  mkdirSync(join(root, 'bin'));
  function withTool(script) {
    const version = 'case $1 in --version) echo "$0  Ver 99.0.0$flavour for Linux"; exit; esac';
    for (const [name, flavour] of Object.entries({ mysqldump: '', 'mariadb-dump': '-MariaDB' })) {
      const lines = ['#!/bin/sh', `flavour=${flavour}`, version, 'echo "$@" > bin/arguments', 'echo half', script];
      writeFileSync(join(root, 'bin', name), lines.join('\n'), { mode: 0o755 });
    }
    return { ...env, PATH: `${join(root, 'bin')}:${process.env.PATH}` };
  }

  await fails('backup nightly.sql.gz', withTool('echo Lost connection >&2; exit 2'), 'failed: Lost connection');
  expect(readFileSync(join(root, 'bin/arguments'), 'utf8')).not.toContain(new URL(env.DATABASE_URL).password);
  const stopped = launch(['backup', 'nightly.sql.gz'], withTool('touch bin/began; exec sleep 60'));
  await until(() => statSync(join(root, 'bin/began')));
  stopped.child.kill('SIGINT');
  expect(await stopped.ended).toEqual({ status: 1, output: expect.stringContaining('Stopped before the end') });
  expect(readdirSync(root).sort()).toEqual(['bin', 'nightly.sql.gz']);
  expect(readFileSync(join(root, 'nightly.sql.gz'))).toEqual(last);

  await fails('backup bin/arguments', env, 'exists, and is not a Daymark backup');
  await fails('backup nowhere/b.sql.gz', env, 'Cannot write');
  await fails('backup b.sql.gz', {}, 'holds no database');
}, 120_000);

test('a restore takes only a whole backup and an empty database, and half of one is never served', async () => {
  const { env } = await deploy();
  await succeeds('backup whole.sql.gz', env);
  const whole = readFileSync(join(root, 'whole.sql.gz'));
  await fails('restore whole.sql.gz', env, 'The database in DATABASE_URL is not empty');

  const target = { ...env, DATABASE_URL: await createDatabase('0') };
  await withConnection(target.DATABASE_URL, (connection) => connection.query('DROP TABLE _prisma_migrations'));
  writeFileSync(join(root, 'short.sql.gz'), whole.subarray(0, -20));
  await fails('restore short.sql.gz', target, 'as a whole Daymark backup: unexpected end of file');
  await fails('restore missing.sql.gz', target, 'ENOENT');
  expect(await withConnection(target.DATABASE_URL, tablesOf)).toEqual([]);

  const faulty = gunzipSync(whole).toString().replace('CREATE TABLE `member`', 'CREATE NONSENSE');
  writeFileSync(join(root, 'faulty.sql.gz'), gzipSync(faulty));
  await fails('restore faulty.sql.gz', target, 'NONSENSE');
  await fails('serve', target, 'A restore into this database has not finished');
  await succeeds('restore whole.sql.gz', target);
}, 120_000);
