import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { ConfigError } from '@daymark/common';
import { Locks, RedisStore } from '@daymark/redis';
import { until } from '../support/api';
import { freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const SETTINGS = { clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10] } };

const call = (...args) => own.deployment.redis.call(...(args as [string]));
const acl = (rule) => () => call('ACL', 'SETUSER', 'default', rule);
const set = (name, value) => () => call('CONFIG', 'SET', name, value);
const healthOf = async ({ api }) => (await api.ok('GET', '/health/ready')).details.checkIns.redis;

test.each([
  ['forbids scripts', acl('-@scripting'), acl('+@all'), /NOPERM.*evalsha/],
  ['forbids INFO', acl('-info'), acl('+@all'), /info/i],
  ['forbids a command of the commit', acl('-xadd'), acl('+@all'), /XADD/],
  [
    'is a read-only replica',
    () => call('REPLICAOF', '127.0.0.1', new URL(process.env.TEST_REDIS_URL).port),
    () => call('REPLICAOF', 'NO', 'ONE'),
    /READONLY/,
  ],
  ['would evict', set('maxmemory-policy', 'allkeys-lru'), set('maxmemory-policy', 'noeviction'), /allkeys-lru/],
])('a Redis that %s is down, fails a start, and pays no outage multiplier', async (_, fail, mend, cause) => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram(SETTINGS);
  expect(await healthOf(replica)).toBe('up');
  await fail();
  expect(await healthOf(replica)).toBe('down');
  const refusal = await own.deployment.start().catch((error) => error);
  expect(refusal).toBeInstanceOf(ConfigError);
  expect(refusal.message).toMatch(cause);

  const userIds = ['a', 'b', 'c', 'd', 'e', 'f'];
  for (const userId of userIds) expect((await program.user(userId).checkIn()).status).toBe(202);
  await mend();
  await journalsEmptied(replica);
  for (const userId of userIds) expect((await freshly(program.user(userId))).points).toBe(10);
  await until(async () => expect(await healthOf(replica)).toBe('up'));
});

test('a Redis that is down because it would evict takes no check-in, though the outbox has not noticed', async () => {
  const replica = await own.deployment.start();
  const ann = (await replica.api.createProgram(SETTINGS)).user('ann');
  const release = await own.deployment.holdLock('SELECT * FROM redis_partition FOR UPDATE');
  await set('maxmemory-policy', 'allkeys-lru')();
  expect(await healthOf(replica)).toBe('down');
  expect((await ann.checkIn()).status).toBe(202);
  await set('maxmemory-policy', 'noeviction')();
  await release();
  await journalsEmptied(replica);
  expect((await freshly(ann)).points).toBe(10);
});

test('a full Redis is down, but gives locks, and so takes a grant', async () => {
  const replica = await own.deployment.start();
  const ann = (await replica.api.createProgram(SETTINGS)).user('ann');
  await ann.checkIn();
  await set('maxmemory', 1)();
  expect(await replica.app.get(Locks).hold('a', 1000, async () => 'held')).toBe('held');
  expect(await healthOf(replica)).toBe('down');
  expect((await ann.request('freezes', { free: true })).body.member.freezes).toBe(1);
  await set('maxmemory', 0)();
  expect(await freshly(ann)).toMatchObject({ freezes: 1, points: 10 });
});

test('a stall of the event loop is no outage', async () => {
  const { app, logs } = await own.deployment.start();
  const redis = app.get(RedisStore);
  await new Promise(setImmediate);
  const answer = redis.use((client) => client.echo('still here'));
  execFileSync('sleep', ['1.7']);
  expect(await answer).toBe('still here');
  expect(logs).toEqual([]);
});

test('a connection that breaks with a command in flight leaves the next one alone', async () => {
  const { app } = await own.deployment.start();
  const { client } = app.get(RedisStore);
  const lost = client.blpop('nothing', 0);
  client.stream.destroy();
  await expect(lost).rejects.toThrow();
  await until(() => client.ping());
  const { stream } = client;
  await sleep(1700);
  expect(client.stream).toBe(stream);
});
