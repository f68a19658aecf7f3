import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cluster } from 'ioredis';
import { ADMIN_KEY } from '../support/api';
import { LOGIN, PASSWORD, Servers, USER } from '../support/cluster';
import { useService } from '../support/deployment';

const service = useService();
const newProgram = () => service.api.createProgram({ clock: '2026-03-02T12:00:00Z' });

function daymarkImport(program, ...args) {
  const command = [
    join(__dirname, '../../apps/cli/daymark.js'),
    'import',
    '--program',
    program.id,
    '--url',
    service.api.url,
    ...args,
  ];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { env: { DAYMARK_ADMIN_KEY: ADMIN_KEY } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test('a file is rehearsed, and a fault names its line', async () => {
  const [program, file] = [await newProgram(), join(service.dataDir, 'history.csv')];
  writeFileSync(file, 'who;date\nann;01/02/2026\n');
  expect(await daymarkImport(program, file, '--user-column', 'who')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/line 2.+dateFormat/),
  });
  expect(
    await daymarkImport(program, file, '--user-column', 'who', '--date-format', 'DD/MM/YYYY', '--dry-run'),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Would import 1 days'),
  });
});

test.each([
  [
    'sign:{yyyyMM}:{user}',
    (redis, key, user, day) =>
      redis.setbit(key(`sign:${day.slice(0, 4)}${day.slice(5, 7)}:${user}`), Number(day.slice(8)) - 1, 1),
  ],
  [
    'u:{user}:{yyyy-MM}',
    (redis, key, user, day) => redis.setbit(key(`u:${user}:${day.slice(0, 7)}`), Number(day.slice(8)) - 1, 1),
  ],
  ['bits:{yyyyMMdd}', (redis, key, user, day) => redis.setbit(key(`bits:${day.replaceAll('-', '')}`), user, 1)],
  ['set:{yyyy-MM-dd}', (redis, key, user, day) => redis.sadd(key(`set:${day}`), user)],
])('the keys %s come from a live Redis', async (pattern, write) => {
  const { deployment } = service;
  const program = await newProgram();
  const key = (name) => `old[${program.id}]:${name}`;
  for (const day of ['2026-02-28', '2026-03-01']) await write(deployment.redis, key, 200_001, day);
  await write(deployment.redis, key, 0, '2026-01-31');
  await deployment.redis.set(key(pattern.replace(/\{\w.*?\}/g, 'streak')), 'no bitmap');

  const run = await daymarkImport(
    program,
    '--from-redis',
    deployment.env.REDIS_URL,
    '--pattern',
    key(pattern),
    '--json',
  );
  expect([run.code, run.stderr]).toEqual([0, expect.stringContaining('3 keys fit the pattern, and 1 similar')]);
  expect(JSON.parse(run.stdout).result.imported).toBe(3);
  expect([(await program.user('200001').get()).streak.current, (await program.user('0').get()).firstDay]).toEqual([
    2,
    '2026-01-31',
  ]);
});

describe("a user's bitmaps", () => {
  /** Sets the offsets of each key, and imports them into a new program. */
  async function importBitmaps(pattern, keys, ...flags) {
    const { redis, env } = service.deployment;
    const program = await newProgram();
    for (const [key, offsets] of Object.entries(keys))
      for (const offset of offsets) await redis.setbit(`${program.id}:${key}`, offset, 1);
    const from = ['--from-redis', env.REDIS_URL, '--pattern', `${program.id}:${pattern}`];
    const run = await daymarkImport(program, ...from, ...flags);
    const days = (await program.get('/export')).match(/\d{4}-\d\d-\d\d/g) ?? [];
    return { ...run, days: days.sort().join(' ') };
  }

  test.each([
    ['{user}:{yyyy}', { 'a:2024': [0, 59, 365], 'a:2025': [59] }, [], '2024-01-01 2024-02-29 2024-12-31 2025-03-01'],
    ['{yyyy}:{user}', { '2025:a': [1, 365], '2026:a': [32] }, [], '2025-01-01 2025-12-31 2026-02-01'],
    ['{{user}}:{yyyy年MM月}', { '{a}:2026年02月': [28], '{a}:2026年01月': [5] }, [], '2026-01-05 2026-02-28'],
    ['{user}:{yyyy}:{MM}', { 'a:2025:12': [30], 'a:2026:1': [0] }, [], '2025-12-31 2026-01-01'],
    ['{user}:{yyyyMM}', { 'a:202602': [5] }, ['--first-bit', '0'], '2026-02-06'],
    ['{user}:{yyyyMM}', { 'a:202602': [5] }, ['--first-bit', '1'], '2026-02-05'],
  ])('%s with %j %j are read', async (pattern, keys, flags, days) => {
    expect(await importBitmaps(pattern, keys, ...flags)).toMatchObject({ code: 0, days });
  });

  test.each([
    [{ 'a:202601': [1, 30] }, [], /do not show.+--first-bit/],
    [{ 'a:202601': [0], 'b:202602': [28] }, [], /has offset (0|28) set.+going by the key/],
    [{ 'a:202601': [0] }, ['--first-bit', '1'], /a:202601" has offset 0 set.+--first-bit/],
    [{ 'a:202602': [0, 29] }, [], /has offset 29 set, but its 28 days/],
    [{ 'a:202600': [0] }, [], /has the month 00/],
    [{ 'a:2026-01': [0] }, [], /0 keys fit.+a:2026-01.+nothing to import/],
    [{ 'a:202601': [0] }, ['--first-bit', '2'], /^[^\n]*must be 0 or 1.\n$/],
  ])('%j %j are refused', async (keys, flags, cause) => {
    expect(await importBitmaps('{user}:{yyyyMM}', keys, ...flags)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(cause),
      days: '',
    });
  });
});

test('the keys come from every master of a Cluster', async () => {
  const servers = new Servers();
  try {
    const [first] = await servers.startCluster();
    const source = new Cluster([first.host], { redisOptions: { username: USER, password: PASSWORD } });
    await Promise.all(Array.from({ length: 60 }, (_, user) => source.setbit(`sign:202603:${user}`, 0, 1)));
    source.disconnect();
    const from = ['--from-redis', `redis://${LOGIN}@${first.host}`, '--pattern', 'sign:{yyyyMM}:{user}'];
    expect((await daymarkImport(await newProgram(), ...from)).stdout).toContain('Imported 60 days');
  } finally {
    await servers.stop();
  }
});
