import { formatMonth } from '@daymark/rules';
import { decodeRecord } from '../../libs/member-store/src/codec/record';
import { until } from '../support/api';
import { Deployment, TestClock } from '../support/deployment';

let deployment: Deployment;
beforeEach(async () => (deployment = await Deployment.create()));
afterEach(() => deployment.stop());

const users = (count) => Array.from({ length: count }, (_, i) => `user-${i}`);
const archivedThrough = (id) => deployment.value('SELECT archived_through FROM program WHERE id = ?', [id]);

/** For each month, how many records in Redis hold it. */
async function monthsInRedis() {
  const counts = {};
  const buckets = await Promise.all(
    (await deployment.keys('*:p*:*:m*')).map((key) => deployment.redis.hvalsBuffer(key)),
  );
  for (const value of buckets.flat()) {
    for (const { month } of decodeRecord(value.subarray(3)).member.months) {
      counts[formatMonth(month)] = (counts[formatMonth(month)] ?? 0) + 1;
    }
  }
  return counts;
}

function everythingAbout(user) {
  const paths = [
    '',
    '/calendar/2026-01',
    '/calendar/2026-02',
    '/check-ins/2026-01-31',
    '/trend?from=2025-12&to=2027-04',
    '/ledger',
  ];
  return Promise.all(paths.map((path) => user.get(path)));
}

test('three replicas on the real schedule archive a month once it has ended everywhere', async () => {
  const clock = new TestClock('2026-01-31T12:00:00Z');
  const replicas = [
    await deployment.start({ clock }),
    await deployment.start({ clock }),
    await deployment.start({ clock }),
  ];
  const daily = replicas[0].api.program('daily');
  await daily.checkInAll(users(500));
  clock.set('2026-02-01T11:59:00Z');
  await daily.checkInAll(users(200));
  expect(await daily.runJob('archive')).toMatchObject({ through: '2025-12', members: 0 });
  const before = await everythingAbout(daily.user('user-7'));

  clock.set('2026-02-01T12:00:00Z');
  await until(async () => expect(await archivedThrough('daily')).toBe(202601));
  expect(await monthsInRedis()).toEqual({ '2026-02': 200 });
  expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign WHERE month = 202601')).toBe(500);
  expect(await everythingAbout(replicas[2].api.program('daily').user('user-7'))).toEqual(before);
  expect(replicas.flatMap(({ logs }) => logs)).toEqual([]);
});

test('a service that was down for over a year catches up, and moves old rows to the history table', async () => {
  const clock = new TestClock('2026-01-31T12:00:00Z');
  const first = await deployment.start({ clock });
  for (const day of ['2026-01-31', '2026-02-01', '2026-03-01']) {
    clock.set(`${day}T06:00:00Z`);
    await first.api.program('daily').checkInAll(users(2100));
  }
  await first.stop();

  clock.set('2027-03-20T00:00:00Z');
  const user = (await deployment.start({ clock })).api.program('daily').user('user-7');
  const before = await everythingAbout(user);
  await until(async () => expect(await archivedThrough('daily')).toBe(202702), 30_000);
  const months = (table) =>
    deployment.query(`SELECT month, COUNT(*) AS members FROM ${table} GROUP BY month ORDER BY month`);
  expect(await months('user_sign_history')).toEqual([202601, 202602].map((month) => ({ month, members: 2100 })));
  expect(await months('user_sign')).toEqual([{ month: 202603, members: 2100 }]);
  expect(await monthsInRedis()).toEqual({});
  expect(new Set((await deployment.keys('*:p*:*:d*')).map((key) => key.split(':d').at(-1)))).toEqual(
    new Set([String(Date.parse('2026-03-01') / 86_400_000)]),
  );
  expect(await everythingAbout(user)).toEqual(before);
});

test('a run that is killed half-way is finished by the next process', async () => {
  const first = await deployment.spawn();
  const program = await first.api.createProgram({ clock: '2026-01-20T12:00:00Z' });
  await program.checkInAll(users(3000));
  await until(async () => expect(await deployment.value('SELECT COUNT(*) FROM user_sign')).toBe(3000));
  // The streaks end first, or storing that would wait for the row below, and the run for the outbox.
  await program.setClock('2026-01-31');
  await until(async () => expect(await deployment.value('SELECT COUNT(*) FROM member WHERE streak = 0')).toBe(3000));

  // Restoring this member needs their row, so the run stands still there until it is killed.
  await deployment.query("DELETE FROM user_sign WHERE user_id = 'user-1'");
  const release = await deployment.holdLock(
    "SELECT * FROM member WHERE program_key = 2 AND user_id = 'user-1' FOR UPDATE",
  );
  await program.setClock('2026-02-10');
  const job = await first.api.ok('POST', `${program.path}/jobs`, { kind: 'archive' });
  await until(async () => expect((await monthsInRedis())['2026-01']).toBeLessThan(3000));
  await first.kill();
  await release();
  expect((await monthsInRedis())['2026-01']).toBeGreaterThan(0);

  const next = (await deployment.spawn()).api.program(program.id);
  await until(async () => expect((await next.get(`/jobs/${job.id}`)).state).toBe('done'), 30_000);
  expect(await monthsInRedis()).toEqual({});
  expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign')).toBe(3000);
});

test('a month that MySQL lacks is written from Redis before it is dropped', async () => {
  const program = await (await deployment.start()).api.createProgram({ clock: '2026-01-01T00:00:00Z' });
  await program.checkInDaily(users(50), '2026-01-28', '2026-01-29');
  await program.runJob('archive');
  await until(async () => expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign')).toBe(100));
  await deployment.query('DELETE FROM user_sign');
  await program.checkInDaily(users(20), '2026-01-30', '2026-01-30');
  await program.user('user-1').ledger();
  await deployment.query("DELETE FROM member WHERE user_id = 'user-30'");

  await program.setClock('2026-02-15');
  await program.runJob('archive');
  expect(await monthsInRedis()).toEqual({});
  expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign')).toBe(120);
  expect((await program.user('user-1').states('2026-01')).slice(26)).toEqual([
    'missed',
    'checked',
    'checked',
    'checked',
    'missed',
  ]);
  expect(await program.user('user-1').ledger()).toMatchObject([
    { kind: 'adjustment', points: 3 },
    { kind: 'daily', day: '2026-01-30', points: 3 },
  ]);
  expect(await program.user('user-30').ledgerSum()).toBe(3);
});

test('a streak of over two years crosses every archive', async () => {
  const program = await (await deployment.start()).api.createProgram({ clock: '2026-01-01T00:00:00Z' });
  const paid = await program.checkInDaily(['a'], '2026-01-01', '2028-03-05');
  await program.runJob('archive');
  const points = paid.reduce((sum, reward) => sum + reward);
  expect(await program.user('a').get()).toMatchObject({ streak: { current: 795 }, points });
  expect((await program.user('a').ledger()).map((entry) => entry.points)).toEqual(paid.reverse());
  expect(await monthsInRedis()).toEqual({ '2028-03': 1 });
});
