import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { ConfigError, parseDatabaseUrl, parseRedisUrl, readSettings } from '@daymark/common';
import { surveyRedis } from '@daymark/redis';
import { until } from '../support/api';
import { LOGIN } from '../support/cluster';
import { useTopology } from '../support/cluster-traffic';
import { startSentinel } from '../support/sentinel';

const { servers, deploy } = useTopology();

test('URLs are read in all their forms', () => {
  expect(parseRedisUrl('rediss://me:a%40b@[::1]/3')).toMatchObject({
    topology: 'standalone',
    hosts: [{ host: '::1', port: 6379 }],
    login: { username: 'me', password: 'a@b' },
    db: 3,
    tls: {},
  });
  expect(parseRedisUrl('redis+sentinel://:x@a,b:5000/main/1?sentinelPassword=s+t%26')).toMatchObject({
    hosts: [
      { host: 'a', port: 26_379 },
      { host: 'b', port: 5000 },
    ],
    db: 1,
    tls: undefined,
    sentinel: { masterName: 'main', login: { password: 's+t&' } },
  });
  expect(parseDatabaseUrl('mysql://me:a%2Fb@db/app?ssl=true&connection_limit=5')).toMatchObject({
    connection: { port: 3306, password: 'a/b', ssl: { host: 'db' }, allowPublicKeyRetrieval: false },
    connectionLimit: 5,
  });
});

test.each([
  ['REDIS_URL', 'http://:hunter2@a', 'must look like redis://'],
  ['REDIS_URL', 'redis://:hunter2@a:port', 'must look like redis://'],
  ['REDIS_URL', 'redis://:hunter2%@a', 'write a % itself as %25'],
  ['REDIS_URL', 'redis://:hunter2@a,b', 'to list several hosts'],
  ['REDIS_URL', 'redis://:hunter2@a/zero', 'as a number'],
  ['REDIS_URL', 'redis+cluster://:hunter2@a/1', 'database 0'],
  ['REDIS_URL', 'redis+sentinel://:hunter2@a', 'must name the master'],
  ['REDIS_URL', 'redis://a?password=hunter2', 'unknown option'],
  ['REDIS_URL', 'redis://:hunter2@a?ca=/ca.pem', 'must begin with rediss'],
  ['REDIS_URL', 'rediss://:hunter2@a?ca=/no/such.pem', 'cannot be read (ENOENT)'],
  ['REDIS_URL', `rediss://:hunter2@a?ca=${__filename}`, 'holds no PEM certificate'],
  ['DATABASE_URL', 'mysql://me:hunter2@a', 'name of a database'],
  ['DATABASE_URL', 'mysql://me:hunter2@a/b?ssl-mode=REQUIRED', 'unknown option'],
  ['DATABASE_URL', 'mysql://me:hunter2@a/b?ssl=1', 'ssl as true or false'],
  ['DATABASE_URL', 'mysql://me:hunter2@a/b?ca=/ca.pem', 'must have ssl=true'],
])('%s=%s is refused', (name, url, message) => {
  expect(() => readSettings({ [name]: url })).toThrow(message);
  expect(() => readSettings({ [name]: url })).not.toThrow('hunter2');
});

test('a server that answers but cannot be used fails the start, with the cause and no password', async () => {
  const { host, store } = await servers.start();
  const sentinel = await startSentinel(servers, store.port);
  const watched = (login, name, password) =>
    `redis+sentinel://${login}@${sentinel.host}/${name}?sentinelPassword=${password}`;
  for (const [url, message] of [
    [`redis://:hunter2@${host}`, /WRONGPASS.*Check the user and the password/],
    [`redis://${host}`, /NOAUTH/],
    [`redis://${LOGIN}@${host}/99`, /DB index is out of range/],
    [`redis+cluster://${LOGIN}@${host}`, /not part of a Cluster/],
    [`redis://${LOGIN}@${sentinel.host}`, /is a sentinel/],
    [watched(LOGIN, 'main', 'hunter2'), /WRONGPASS.*Check sentinelPassword/],
    [watched(':hunter2', 'main', sentinel.password), /WRONGPASS.*Check the user and the password/],
    [watched(LOGIN, 'other', sentinel.password), /no master named "other"/],
  ] as const) {
    const error = await surveyRedis(url).catch((failure) => failure);
    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toMatch(/hunter2|p@ss/);
  }
  await expect((await deploy(`redis://:hunter2@${host}`)).start()).rejects.toThrow('WRONGPASS');
});

test('Redis 6 is refused', async () => {
  const info = 'redis_version:6.2.14\r\nredis_mode:standalone\r\n';
  const old = createServer((socket) =>
    socket.on('data', (data) =>
      socket.write(`$${info.length}\r\n${info}\r\n`.repeat(String(data).split('*').length - 1)),
    ),
  ).listen(0, '127.0.0.1');
  await once(old, 'listening');
  const surveyed = surveyRedis(`redis://127.0.0.1:${(old.address() as AddressInfo).port}`).finally(() => old.close());
  await expect(surveyed).rejects.toThrow('is Redis 6.2.14. Daymark needs Redis 7.0');
});

test('append-only off is warned of once', async () => {
  const { host, admin } = await servers.start(['--appendonly', 'no']);
  const { logs } = await (await deploy(`redis://${LOGIN}@${host}`)).start();
  const warnings = () => logs.filter((line) => line.includes('append-only'));
  await until(() => expect(warnings()).toHaveLength(1));
  await admin.call('CLIENT', 'KILL', 'USER', 'daymark');
  await admin.config('RESETSTAT');
  await until(async () => expect(await admin.info('commandstats')).toMatch(/cmdstat_ping:calls=\d\d/));
  expect(warnings()).toHaveLength(1);
});

test('a database number that proves wrong after the start is not swapped for 0', async () => {
  const { host, admin, store } = await servers.start();
  await store.kill();
  const { api, logs } = await (await deploy(`redis://${LOGIN}@${host}/99`)).start();
  await store.start();
  await until(() => expect(logs.join()).toContain('no database of the number'));
  expect((await api.program('daily').user('ann').checkIn()).status).toBe(202);
  expect(await admin.keys('*:meta')).toEqual([]);
});
