import { Clock } from '@daymark/common';
import { until } from '../support/api';
import { useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();

/** The value of the first series that begins so. */
async function metric(api, start: string) {
  const line = (await api.ok('GET', '/metrics')).split('\n').find((text) => text.startsWith(start));
  return line && Number(line.split(' ').at(-1));
}

test("Redis's memory shows, and goes while Redis is frozen, which a scrape does not wait for", async () => {
  await own.deployment.redis.config('SET', 'maxmemory', '123456789');
  const { api } = await own.deployment.start();
  const server = `{server="127.0.0.1:${own.redis.port}"}`;
  const read = async () => ({
    redis: await metric(api, 'store_up{store="redis"}'),
    mysql: await metric(api, 'store_up{store="mysql"}'),
    max: await metric(api, `redis_max_memory_bytes${server}`),
  });
  await until(async () => expect(await read()).toEqual({ redis: 1, mysql: 1, max: 123456789 }));
  expect(await metric(api, `redis_used_memory_bytes${server}`)).toBeGreaterThan(500_000);
  expect(await metric(api, `redis_clock_skew_seconds${server}`)).toBeCloseTo(0, 2);

  own.redis.freeze();
  await until(async () => expect(await read()).toEqual({ redis: 0, mysql: 1, max: undefined }));
  own.redis.thaw();
  await until(async () => expect(await read()).toEqual({ redis: 1, mysql: 1, max: 123456789 }));
});

test('a clock that is behind shows as skew', async () => {
  const clock = Object.assign(new Clock(), { now: () => Date.now() - 3000 });
  const { api } = await own.deployment.start({ clock });
  await until(async () => expect(await metric(api, 'redis_clock_skew_seconds{')).toBeCloseTo(-3, 1));
});

test.each([
  ['with MEMORY USAGE', '+memory', 0.1],
  ['where MEMORY USAGE is blocked', '-memory', 0.35],
])('the estimate of bitmaps and records is near what they take, %s', async (_, rule, tolerance) => {
  const { deployment } = own;
  const first = await deployment.start();
  const program = await first.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
  const userIds = Array.from({ length: 2000 }, (_, i) => `user-${i}`);
  await program.checkInDaily(userIds, '2026-03-01', '2026-03-02');
  await first.stop();
  const weigh = async (pattern) => {
    const keys = await deployment.keys(pattern);
    const weights = await Promise.all(keys.map((key) => deployment.redis.memory('USAGE', key)));
    return weights.reduce((sum, bytes) => sum + bytes);
  };
  const actual = { bitmap: await weigh('*}:p*:d[0-9][0-9][0-9][0-9][0-9]'), record: await weigh('*}:p*:*:m[0-9]*') };
  await deployment.redis.acl('SETUSER', 'default', rule);

  // A process of its own, since the replicas inside this one share their gauges.
  const { api } = await deployment.spawn();
  for (const [kind, bytes] of Object.entries(actual)) {
    const error = async () => Math.abs((await metric(api, `redis_key_memory_bytes{kind="${kind}"}`)) / bytes - 1);
    await until(async () => expect(await error()).toBeLessThan(tolerance));
  }
});

test('the busiest users are those with the most requests that had a right to be made', async () => {
  const { api } = await own.deployment.start();
  const [daily, other] = [api.program('daily'), await api.createProgram()];
  const repeat = (times, request) => Promise.all(Array.from({ length: times }, request));
  await repeat(30, () => daily.user('忙/busy one').checkIn());
  const { token } = (await other.user('second').send('POST', '/tokens')).body;
  await repeat(9, () => api.as(token).program(other.id).user('second').get());
  await daily.user('second').get();
  await repeat(5, () => api.as('not-a-key').program('daily').user('stranger').checkIn());
  await repeat(5, () => api.as(token).program(other.id).user('forbidden').checkIn());
  await repeat(5, () => daily.user('x'.repeat(5000)).checkIn());

  const items = [
    { program: 'daily', userId: '忙/busy one', requests: 30 },
    { program: other.id, userId: 'second', requests: 10 },
    { program: 'daily', userId: 'second', requests: 1 },
  ];
  expect(await api.ok('GET', '/v1/busiest-users')).toEqual({ items, next: null });
  expect((await api.ok('GET', '/v1/busiest-users?limit=1')).items).toEqual([items[0]]);
  expect((await api.send('GET', '/v1/busiest-users?limit=0')).body.errors).toMatchObject([{ field: 'limit' }]);
  expect(await api.ok('GET', '/metrics')).not.toContain('busy one');
});
