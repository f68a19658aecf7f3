import { MysqlSnapshotRepository } from '../../libs/member-store/src/audit/mysql-snapshot.repository';
import { damageable, liveTraffic, users } from '../support/damage';
import { useService } from '../support/deployment';
import { holdAt } from '../support/hold-at';

const service = useService();

const byUser = ({ findings }) => Object.fromEntries(findings.map(({ userId, ...rest }) => [userId, rest]));

test('finds nothing in a year of check-ins, freezes, make-ups, excuses, travel, undos and erasures', async () => {
  const rewards = { milestones: [{ streak: 3, points: 50 }], cycle: [{ points: 30, item: 'pin' }, 2] };
  const { program } = await damageable(service, { rewards, freezes: { earnEvery: 2 } });
  const [a, b, c] = ['a', 'b', 'c'].map((id) => program.user(id));
  await program.checkInDaily(['a', 'b', 'c', 'gone'], '2026-01-28', '2026-01-30');
  await program.checkInDaily(['a', 'b'], '2026-02-03', '2026-02-04');
  expect((await a.request('make-ups', { day: '2026-02-02' })).status).toBe(201);
  await b.request('excuses', { from: '2026-01-31', to: '2026-02-02', reason: 'ill' });
  await b.send('DELETE', '/check-ins/2026-02-04');
  await c.checkIn({ timeZone: 'Pacific/Kiritimati' });
  await program.user('rich').request('points', { amount: 5, reason: 'gift' });
  await program.user('gone').send('DELETE', '');
  const clean = { mismatches: 0, findings: [], truncated: false, members: 4 };
  expect(await program.runJob('verify')).toMatchObject(clean);

  await program.checkInDaily(['a'], '2027-03-05', '2027-03-06');
  await program.runJob('archive');
  expect(await program.runJob('verify')).toMatchObject(clean);
  expect(await program.runJob('verify', { month: '2026-02' })).toMatchObject({ ...clean, from: '2026-02-01' });
});

test('names each damaged member once, with the days, and changes nothing', async () => {
  const { program, sql, deleteValue, setValue, setBit, alterRecord } = await damageable(service);
  await program.checkInDaily(users(30), '2026-01-01', '2026-01-03');
  await sql("UPDATE user_sign SET sign_record = 5, sign_days = 2 WHERE MINE AND user_id = 'user-1'");
  await sql("DELETE FROM member WHERE MINE AND user_id = 'user-2'");
  await deleteValue('user-3');
  await setValue('user-4', 'x');
  await setBit('user-5', '2026-01-02', 0);
  await setBit('user-5', '2025-06-01', 1);
  await alterRecord('user-6', ({ member, version }) => ({ member: { ...member, points: 99 }, version }));
  await sql("UPDATE user_sign SET sign_days = 9 WHERE MINE AND user_id = 'user-7'");
  await deleteValue('user-8');
  await sql("DELETE FROM member WHERE MINE AND user_id = 'user-8'");

  const result = await program.runJob('verify');
  expect(result).toMatchObject({ mismatches: 8, members: 30 });
  const everyDay = ['2026-01-01', '2026-01-02', '2026-01-03'];
  expect(byUser(result)).toMatchObject({
    'user-1': { faults: ['days_differ', 'total_differs', 'ledger_differs'], days: ['2026-01-02'] },
    'user-2': { faults: ['row_missing'] },
    'user-3': { faults: ['record_missing'], days: everyDay },
    'user-4': { faults: ['record_unreadable', 'slot_invalid'] },
    'user-5': { faults: ['day_bits_differ'], days: ['2025-06-01', '2026-01-02'] },
    'user-6': { faults: ['record_differs', 'ledger_differs'] },
    'user-7': { faults: ['month_row_damaged'] },
    'user-8': { faults: ['row_missing', 'record_missing'], days: everyDay },
  });
  expect(await program.runJob('verify')).toEqual(result);
});

test('a month narrows the search, also once it is archived', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInDaily(['a', 'b'], '2026-01-30', '2026-02-02');
  await program.runJob('archive');
  await sql("DELETE FROM user_sign WHERE MINE AND user_id = 'a' AND month = 202601");
  expect((await program.runJob('verify', { month: '2026-02' })).mismatches).toBe(0);
  expect((await program.runJob('verify', { month: '2026-01' })).findings).toMatchObject([
    { userId: 'a', days: ['2026-01-30', '2026-01-31'] },
  ]);
});

test("finds bits and board counts that are nobody's", async () => {
  const { program, sql, setBit } = await damageable(service);
  await program.checkInAll(['a']);
  await sql('UPDATE board_count SET members = 7 WHERE MINE');
  expect((await program.runJob('verify')).findings).toMatchObject([{ userId: null, faults: ['counts_differ'] }]);
  await setBit('a', '2026-01-01', 1, 600_000);
  expect((await program.runJob('verify')).findings).toMatchObject([
    { userId: null, faults: ['stray_day_bits'], days: ['2026-01-01'] },
  ]);
});

test('counts every mismatch, and names the first thousand', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInAll(users(1100));
  await sql('DELETE FROM user_sign WHERE MINE');
  const { mismatches, findings, truncated } = await program.runJob('verify');
  expect([mismatches, findings.length, truncated]).toEqual([1100, 1000, true]);
});

test('a member who changes between the reads of Redis and MySQL is no mismatch', async () => {
  const { program, flush } = await damageable(service);
  await program.checkInAll(['a']);
  const examining = holdAt(service.app.get(MysqlSnapshotRepository), 'find');
  const verified = program.runJob('verify');
  await examining.reached;
  await program.user('a').send('DELETE', '/check-ins/2026-01-01');
  await flush();
  examining.release();
  expect(await verified).toMatchObject({ mismatches: 0, members: 1 });
});

test('raises no false alarm under live traffic, across a month end', async () => {
  const { program } = await damageable(service);
  await program.checkInDaily(users(50), '2026-01-30', '2026-01-31');
  const stop = liveTraffic(program, users(20));
  // The move of the clock starts the month-end job.
  const [{ findings }] = await Promise.all([program.runJob('verify'), program.setClock('2026-02-02')]).finally(stop);
  expect(findings).toEqual([]);
});

test("an erasure takes the member out of earlier jobs' results", async () => {
  const { program, sql } = await damageable(service);
  await program.checkInAll(['Zoë "a"', 'zoë "a"']);
  await sql('DELETE FROM user_sign WHERE MINE');
  await program.runJob('verify');
  await program.user('Zoë "a"').send('DELETE', '');
  expect((await program.get('/jobs')).items[0].result).toMatchObject({
    mismatches: 2,
    findings: [{ userId: 'zoë "a"' }],
  });
});
