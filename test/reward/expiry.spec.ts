import { RedisCalm } from '@daymark/events';
import { MemberStore } from '@daymark/member-store';
import { until } from '../support/api';
import { TestClock, useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const clock = new TestClock('2027-01-10T12:00:00Z');
const service = useService({ clock });
const expiring = (endOf, after) => ({ points: { expire: { endOf, after } } });
const sandbox = (now, settings) => service.api.createProgram({ clock: `${now}T12:00:00Z`, ...settings });
const change = async (user, amount) => (await user.request('points', { amount, reason: 'shop' })).body.entry;
const refund = (user, { id }, amount?) => user.request(`ledger/${id}/refunds`, { amount, reason: 'cancelled' });

async function told(program, only?) {
  const events = await feedOf(service, program);
  return events
    .filter(({ type }) => type === (only ?? type))
    .filter(({ type, data }) => type === 'points.expiring' || data.kind === 'expiry')
    .map(({ userId, data }) => `${userId} ${data.points} ${data.on ?? data.at}`);
}

test('points end with the last day in the program’s zone, and are warned of and booked unasked', async () => {
  const program = await sandbox('2026-05-01', { timeZone: 'Asia/Shanghai', ...expiring('year', 1) });
  const ann = program.user('ann');
  await change(ann, 30);
  await program.setClock('2027-01-01');
  await ann.checkIn({ timeZone: 'America/New_York' });
  await change(ann, -4);

  await program.setClock('2027-12-24T00:00:00+08:00');
  await until(async () => expect(await told(program)).toEqual(['ann 26 2027-12-31']));
  await program.setClock('2027-12-31T23:59:59.999+08:00');
  expect(await ann.get()).toMatchObject({ points: 27, expiring: { points: 26, on: '2027-12-31' } });
  await program.setClock('2028-01-01T00:00:00+08:00');
  expect(await ann.get()).toMatchObject({ points: 1, expiring: { points: 1, on: '2028-12-31' } });
  await until(async () => expect(await told(program, 'ledger.entry')).toEqual(['ann -26 2027-12-31T16:00:00.000Z']));
  expect(await ann.ledgerSum()).toBe(1);
});

test('a check-in books an expiry without MySQL’s transaction, and in nobody’s name', async () => {
  const program = await sandbox('2027-01-31', expiring('month', 0));
  const ann = program.user('ann');
  await ann.checkIn();
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transact');
  const calm = jest.spyOn(service.app.get(RedisCalm), 'isCalm', 'get').mockReturnValue(false);
  await program.setClock('2027-02-01');
  expect((await ann.checkIn()).body.member).toMatchObject({ points: 2, expiring: { points: 2, on: '2027-02-28' } });
  expect(transactions).not.toHaveBeenCalled();
  for (const spy of [transactions, calm]) spy.mockRestore();
  expect((await ann.get('/ledger?kind=expiry')).items).toEqual([
    { id: expect.any(String), kind: 'expiry', day: '2027-02-01', points: -1, at: '2027-02-01T00:00:00.000Z' },
  ]);
});

test('on the real clock, whoever earns in the last week is warned too, once', async () => {
  const program = await service.api.createProgram({ remindAt: null, ...expiring('month', 0) });
  await program.checkInAll(['ann']);
  clock.set('2027-01-27T12:00:00Z');
  await until(async () => expect(await told(program)).toEqual(['ann 1 2027-01-31']));
  await program.checkInAll(['ann', 'bob']);
  await until(async () => expect(await told(program)).toHaveLength(2));
  clock.set('2027-02-01T00:01:00Z');
  const expired = ['ann -2 2027-02-01T00:00:00.000Z', 'bob -1 2027-02-01T00:00:00.000Z'];
  await until(async () =>
    expect((await told(program)).sort()).toEqual(['ann 1 2027-01-31', 'bob 1 2027-01-31', ...expired].sort()),
  );
});

test('held points count as booked when the rule changes, but never end sooner than promised', async () => {
  const program = await sandbox('2027-01-10', {});
  const ann = program.user('ann');
  const set = (settings) => service.api.ok('PUT', program.path, { timeZone: 'UTC', ...settings });
  await change(ann, 100);
  await program.setClock('2027-03-10');
  await set(expiring('month', 3));
  await program.setClock('2027-04-10');
  await set(expiring('month', 0));
  await change(ann, 5);
  await program.setClock('2027-05-01');
  expect(await ann.get()).toMatchObject({ points: 100, expiring: { points: 100, on: '2027-06-30' } });
  await set(expiring('year', 0));
  expect((await ann.get()).expiring).toEqual({ points: 100, on: '2027-12-31' });
  await set({});
  await program.setClock('2030-01-01');
  expect(await ann.get()).toMatchObject({ points: 100, expiring: null });
});

test('a refund returns points with the expiry they had, and a revoke takes its grant’s own', async () => {
  const program = await sandbox('2027-01-10', expiring('month', 1));
  const ann = program.user('ann');
  const january = await change(ann, 40);
  await program.setClock('2027-02-10');
  const february = await change(ann, 100);
  expect((await refund(ann, february, 10)).body.member.expiring).toEqual({ points: 40, on: '2027-02-28' });
  const order = await change(ann, -60);

  await program.setClock('2027-03-05');
  expect((await refund(ann, order, 15)).body.member.points).toBe(85);
  expect((await refund(ann, order)).body).toMatchObject({ entry: { points: 45 }, member: { points: 90 } });
  expect((await ann.get('/ledger?kind=expiry')).items).toMatchObject([{ points: -40, at: '2027-03-05T12:00:00.000Z' }]);
  expect((await refund(ann, january)).body.code).toBe('insufficient_points');
});

test('ten years of monthly lots survive the loss of Redis', async () => {
  const program = await sandbox('2027-01-10', expiring('month', 120));
  const ann = program.user('ann');
  for (let month = 0; month < 120; month += 1 + (month % 3)) {
    await program.setClock(new Date(Date.UTC(2027, month, 11)).toISOString());
    await change(ann, 1000 + month);
  }
  await program.runJob('rebuild');
  await program.setClock('2037-03-01');
  expect((await ann.get()).expiring).toEqual({ points: 1003, on: '2037-04-30' });
});

test.each([
  [{ endOf: 'year', after: 11 }, 'points.expire.after'],
  [{ endOf: 'month', after: 121 }, 'points.expire.after'],
  [{ endOf: 'week', after: 1 }, 'points.expire.endOf'],
])('%j is refused', async (expire, field) => {
  const { status, body } = await service.api.send('PUT', '/v1/programs/bad', { timeZone: 'UTC', points: { expire } });
  expect([status, body.errors[0].field]).toEqual([400, field]);
});

test('balances keep their expiry through an export and an import', async () => {
  const program = await sandbox('2027-01-10', expiring('month', 2));
  await change(program.user('ann'), 20);
  await program.setClock('2027-03-10');
  await change(program.user('ann'), 50);
  const file = await program.get('/export?contents=balances');

  const [monthly, yearly] = [
    await sandbox('2027-04-10', expiring('month', 9)),
    await sandbox('2027-04-10', expiring('year', 3)),
  ];
  for (const target of [monthly, yearly]) expect((await target.import(file)).state).toBe('done');
  expect(await monthly.user('ann').get()).toMatchObject({ points: 50, expiring: { points: 50, on: '2027-05-31' } });
  expect((await yearly.user('ann').get()).expiring).toEqual({ points: 70, on: '2027-12-31' });
  expect((await yearly.import('user_id,points,expiries\nbob,5,soon')).error.badRows).toMatchObject([
    { code: 'invalid_expiries' },
  ]);
});

test('the report has an expiry on its own day, however late the clock comes upon it', async () => {
  const program = await sandbox('2027-01-10', expiring('month', 0));
  await change(program.user('ann'), 30);
  await program.setClock('2027-04-10');
  const figures = { opening: 30, expired: 30, closing: 0 };
  expect(await program.get('/stats/points?from=2027-02-01&to=2027-02-01')).toMatchObject(figures);
});
