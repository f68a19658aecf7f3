import { place } from '../../libs/member-store/src/redis/placement';
import { until } from '../support/api';
import { damageable, liveTraffic, users } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();

async function repair(program) {
  const result = await program.runJob('repair');
  expect((await program.runJob('verify')).findings).toEqual([]);
  return result;
}

async function stateOf(user) {
  const member = await user.get();
  expect(await user.ledgerSum()).toBe(member.points);
  return { member, january: await user.states('2026-01'), february: await user.states('2026-02') };
}

test('puts every kind of damage back as it was', async () => {
  const { program, sql, getValue, setValue, deleteValue, setBit, alterRecord } = await damageable(service);
  const twin = users(500).find((id, i) => i > 20 && place(id).partition === place('user-0').partition);
  const ids = [...users(16), twin];
  await program.checkInDaily(ids, '2026-01-29', '2026-02-01');
  const older = await getValue('user-1');
  await sql('CREATE TABLE earlier AS SELECT * FROM member WHERE MINE');
  await program.checkInDaily(ids, '2026-02-02', '2026-02-03');
  await program.user('user-12').request('points', { amount: 40, reason: 'gift' });
  await program.runJob('archive');
  const everyone = () => Promise.all(ids.map((id) => stateOf(program.user(id))));
  const [before, ledgerOf9] = [await everyone(), await program.user('user-9').ledger()];

  await setValue('user-1', older);
  await sql("REPLACE INTO member SELECT * FROM earlier WHERE user_id = 'user-2'");
  await deleteValue('user-3');
  await setValue('user-4', 'garbage in Redis');
  await setValue('user-5', 'x');
  await sql("DELETE FROM member WHERE MINE AND user_id IN ('user-6', 'user-15')");
  await sql("UPDATE member SET record = 'garbage', version = 99 WHERE MINE AND user_id = 'user-7'");
  await sql("DELETE FROM user_sign WHERE MINE AND user_id = 'user-8'");
  await sql("UPDATE user_sign SET sign_record = 5, sign_days = 2 WHERE MINE AND user_id = 'user-9' AND month = 202602");
  await setBit('user-10', '2026-01-30', 0);
  await setBit('user-10', '2026-01-05', 1);
  await alterRecord('user-11', ({ member, version }) => ({ member: { ...member, points: 999 }, version }));
  await sql("DELETE FROM ledger WHERE MINE AND user_id = 'user-12'");
  await sql("UPDATE member SET points = 0 WHERE MINE AND user_id = 'user-13'");
  await sql(
    "UPDATE user_sign SET sign_record = sign_record | 1 << 20, rewards = X'FF' WHERE MINE AND user_id = 'user-14' AND month = 202602",
  );
  await deleteValue('user-15');
  await setValue(twin, await getValue('user-0'));
  await setBit('user-0', '2026-02-01', 1, 5000);

  expect((await repair(program)).mismatches).toBe(16);
  expect(await everyone()).toEqual(before);
  expect(await program.user('user-9').ledger()).toEqual(ledgerOf9);
  expect(await program.runJob('repair')).toMatchObject({ mismatches: 0, counts: 0 });
  expect(service.logs.join()).not.toContain('user-');
});

test.each([
  ['is behind the row', '2026-01-04', 1 + 2 + 3 + 1, 4],
  ['has overtaken the row', '2026-01-09', 1 + 2 + 3 + (1 + 2 + 3 + 4 + 5 + 6), 9],
])('joins the two lives of a restarted member whose new record %s', async (_, lastDay, paid, streak) => {
  const { program, deleteValue, flush } = await damageable(service);
  const user = program.user('a');
  await user.request('points', { amount: 100, reason: 'gift' });
  await program.checkInDaily(['a'], '2026-01-01', '2026-01-03');
  await flush();
  await deleteValue('a');
  await program.checkInDaily(['a'], '2026-01-04', lastDay);

  await repair(program);
  expect((await stateOf(user)).member).toMatchObject({
    firstDay: '2026-01-01',
    streak: { current: streak },
    totalDays: streak,
    points: 100 + paid,
    checkedInToday: true,
  });
  await until(async () =>
    expect((await program.get('/leaderboards/streak')).items).toEqual([{ rank: 1, userId: 'a', value: streak }]),
  );
});

test("a restarted member's freeze bridges the gap between their two lives", async () => {
  const { program, deleteValue } = await damageable(service);
  await program.checkInDaily(['a'], '2026-01-01', '2026-01-02');
  await program.user('a').request('freezes', { free: true });
  await deleteValue('a');
  await program.checkInDaily(['a'], '2026-01-04', '2026-01-04');
  await repair(program);
  const { member, january } = await stateOf(program.user('a'));
  expect(member).toMatchObject({ streak: { current: 3 }, freezes: 0 });
  expect(january.slice(0, 4)).toEqual(['checked', 'checked', 'frozen', 'checked']);
});

test('an old record brings back neither an undone day nor an erased member', async () => {
  const { program, getValue, setValue } = await damageable(service);
  const ids = ['undone', 'again', 'erased', 'returned'];
  await program.checkInDaily(ids, '2026-01-01', '2026-01-03');
  const old = await Promise.all(ids.map(getValue));
  for (const id of ['undone', 'again']) await program.user(id).send('DELETE', '/check-ins/2026-01-03');
  for (const id of ['erased', 'returned']) await program.user(id).send('DELETE', '');
  await program.checkInAll(['again', 'returned']);
  const everyone = () => Promise.all(ids.map((id) => stateOf(program.user(id))));
  const before = await everyone();
  for (const [index, id] of ids.entries()) await setValue(id, old[index]);

  expect((await repair(program)).mismatches).toBe(4);
  expect(await everyone()).toEqual(before);
  expect(await getValue('erased')).toBeNull();
});

test('an excuse that only the record still has keeps the streak', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInAll(['a']);
  await program.user('a').request('excuses', { from: '2026-01-02', to: '2026-01-03', reason: 'ill' });
  await program.checkInDaily(['a'], '2026-01-04', '2026-01-04');
  const before = await stateOf(program.user('a'));
  for (const table of ['member', 'user_sign', 'ledger']) await sql(`DELETE FROM ${table} WHERE MINE`);
  await repair(program);
  expect(await stateOf(program.user('a'))).toEqual(before);
});

test('mends members and recounts the boards under live traffic', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInDaily(users(30), '2026-01-01', '2026-01-03');
  await sql('DELETE FROM user_sign WHERE MINE');
  await sql('DELETE FROM board_count WHERE MINE AND board = 2');
  await sql('UPDATE board_count SET members = members + 5 WHERE MINE');
  await program.setClock('2026-01-04');
  const stop = liveTraffic(program, users(10));
  await Promise.all([program.runJob('repair'), program.runJob('repair')]);
  const newcomers = await stop();

  expect((await program.runJob('verify')).findings).toEqual([]);
  expect(await sql('SELECT SUM(sign_record & 7 = 7) AS whole FROM user_sign WHERE MINE')).toEqual([{ whole: 30 }]);
  expect(await program.get(`/leaderboards/total/users/${newcomers[0]}`)).toEqual({ rank: 31, value: 1 });
});

test('counts the cohorts again, also from archived months', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInDaily(['a', 'b'], '2026-01-01', '2026-01-02');
  await program.checkInDaily(['a', 'c'], '2026-01-08', '2026-01-08');
  await program.checkInDaily(['b', 'c'], '2026-02-07', '2026-02-07');
  await program.runJob('archive');
  await sql('UPDATE cohort SET size = 9, after_1 = 0, after_7 = 5, after_30 = 0 WHERE MINE');
  expect((await program.runJob('verify')).findings).toMatchObject([{ userId: null, faults: ['counts_differ'] }]);

  expect(await program.runJob('repair')).toMatchObject({ counts: 2 });
  const { items } = await program.get('/stats/retention?from=2026-01-01&to=2026-01-08');
  expect(items.filter(({ size }) => size > 0)).toEqual([
    { day: '2026-01-01', size: 2, returned: { 1: 2, 7: 1, 30: 0 } },
    { day: '2026-01-08', size: 1, returned: { 1: 0, 7: 0, 30: 1 } },
  ]);
});
