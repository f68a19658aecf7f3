import { CampaignRepository } from '@daymark/engagement';
import { until } from '../support/api';
import { useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const numbers = (count, first = 0) => Array.from({ length: count }, (_, i) => first + i);

async function start() {
  const replica = await own.deployment.start();
  return { replica, program: await replica.api.createProgram({ clock: '2026-05-01T12:00:00Z' }) };
}

test('read marks are small, come back after a wipe, and go with an erasure', async () => {
  const { program } = await start();
  const ann = program.user('ann');
  const change = async (body) => (await ann.send('POST', '/read-marks/news', body)).body;
  const marked = async (items) => (await ann.send('POST', '/read-marks/news/test', { items })).body.marked;
  for (let first = 0; first < 100_000; first += 10_000) await change({ set: numbers(1000, first + 9000) });
  expect(await marked([8999, 9000, 2 ** 53 - 1])).toEqual([false, true, false]);
  expect(await change({ set: [2 ** 53 - 1, 9001], clear: [9000, 5] })).toEqual({ count: 10_000 });
  expect(await marked([8999, 9000, 2 ** 53 - 1])).toEqual([false, false, true]);
  expect(await own.deployment.value('SELECT SUM(LENGTH(bits)) FROM read_block')).toBeLessThan(12_500);

  await own.deployment.redis.flushall();
  expect([await marked([9000, 9001]), await ann.get('/read-marks/news'), await ann.get('/read-marks/other')]).toEqual([
    [false, true],
    { count: 10_000 },
    { count: 0 },
  ]);
  expect((await ann.get('/export')).readMarks[0].blocks.at(-1).firstItem).toBe(2 ** 53 - 4096);
  await ann.send('DELETE', '');
  expect([await marked([9001]), await own.deployment.value('SELECT COUNT(*) FROM read_block')]).toEqual([[false], 0]);
  await change({ set: [1] });
  await own.redis.kill();
  expect([await marked([1, 2]), (await change({ set: [2] })).code]).toEqual([[true, false], 'unavailable']);
});

test('reading marks adds nothing to Redis beyond a copy of a small list, and an erasure leaves no key', async () => {
  const ann = (await start()).program.user('ann');
  const scattered = (count, first = 0) => numbers(count, first).map((block) => block * 4096);
  const marked = async (list, items) => (await ann.send('POST', `/read-marks/${list}/test`, { items })).body.marked;
  const copySizes = async () =>
    Promise.all((await own.deployment.keys('*:r:*')).map((key) => own.deployment.redis.hlen(key)));

  await marked('unknown', scattered(1000));
  await ann.send('POST', '/read-marks/emptied', { set: [1] });
  await ann.send('POST', '/read-marks/emptied', { clear: [1] });
  expect(await copySizes()).toEqual([]);

  await ann.send('POST', '/read-marks/small', { set: scattered(64) });
  await ann.send('POST', '/read-marks/large', { set: scattered(65) });
  for (const first of [1000, 2000]) for (const list of ['small', 'large']) await marked(list, scattered(1000, first));
  expect([await marked('small', scattered(2, 63)), await marked('large', scattered(2, 64))]).toEqual([
    [true, false],
    [true, false],
  ]);
  // Each has its version, and the small one also its total and its blocks.
  expect((await copySizes()).sort()).toEqual([1, 66]);

  await ann.send('POST', '/read-marks/small', { clear: [0] });
  await Promise.all([ann.send('DELETE', ''), ...numbers(10).map(() => marked('small', [0]))]);
  expect([await marked('small', [4096]), await copySizes()]).toEqual([[false], []]);
});

test('changes to one list at the same time all count', async () => {
  const ann = (await start()).program.user('ann');
  await Promise.all(
    numbers(12).flatMap((item) => [ann.send('POST', '/read-marks/news', { set: [item] }), ann.get('/read-marks/news')]),
  );
  expect(await ann.get('/read-marks/news')).toEqual({ count: 12 });
});

test('reach counts a user once in a range, also across a wipe', async () => {
  const { program } = await start();
  const record = (first, count) =>
    program.api.ok('POST', `${program.path}/reach/share`, { userIds: numbers(count, first) });
  for (const first of [0, 1000, 0]) await record(first, 1000);
  await own.deployment.redis.flushall();
  await record(1500, 1000);
  await program.setClock('2026-05-03');
  await record(2000, 1000);
  const { estimate, days } = await program.get('/reach/share?from=2026-05-01&to=2026-05-03');
  expect([estimate, ...days.map((day) => day.estimate)].map((count) => Math.round(count / 100))).toEqual([
    30, 25, 0, 10,
  ]);
});

test('participation is exact, and MySQL is asked about few of those who have not joined', async () => {
  const { replica, program } = await start();
  const joined = async (id) => (await program.user(`u${id}`).get('/campaigns/spring')).joined;
  const join = async (id) => (await program.user(`u${id}`).send('PUT', '/campaigns/spring')).status;
  expect(await join(0)).toBe(404);
  await program.api.ok('PUT', `${program.path}/campaigns/spring`, { expected: 1000 });
  expect((await Promise.all([0, 0, 0].map(join))).sort()).toEqual([200, 200, 201]);
  for (const id of numbers(40, 1)) await join(id);

  const askedMysql = jest.spyOn(replica.app.get(CampaignRepository), 'has');
  for (const wipes of [false, true]) {
    if (wipes) await own.deployment.redis.flushall();
    expect(await Promise.all(numbers(41).map(joined))).toEqual(Array(41).fill(true));
    await until(async () => {
      askedMysql.mockClear();
      expect(await Promise.all(numbers(100, 41).map(joined))).toEqual(Array(100).fill(false));
      expect(askedMysql.mock.calls.length).toBeLessThan(5);
    });
    expect(await Promise.all(numbers(41).map(joined))).toEqual(Array(41).fill(true));
  }
  expect((await program.user('u1').get('/export')).campaigns).toEqual(['spring']);
  await program.user('u1').send('DELETE', '');
  await program.user('u2').send('DELETE', '/campaigns/spring');
  expect([await joined(1), await joined(2), await joined(3)]).toEqual([false, false, true]);
});
