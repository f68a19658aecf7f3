import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cluster } from 'ioredis';
import { ADMIN_KEY } from './support/api';
import { LOGIN, PASSWORD, Servers, USER } from './support/cluster';
import { useService } from './support/deployment';

const service = useService();
const newProgram = () => service.api.createProgram({ clock: '2026-03-02T12:00:00Z' });

function daymarkImport(program, ...args) {
  const command = [
    join(__dirname, '../apps/cli/daymark.js'),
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
