import { MemberStore } from '@daymark/member-store';
import { contextFor, Programs } from '@daymark/program';
import { changePoints } from '@daymark/rules';
import { decodeRecord } from '../../libs/member-store/src/codec/record';
import { HistoryRepository } from '../../libs/member-store/src/mysql/history.repository';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { parseValue } from '../../libs/member-store/src/redis/record-script';
import { RecordRepository } from '../../libs/member-store/src/redis/record.repository';
import { StepDecider } from '../../libs/member-store/src/slow/step-decider';
import { until } from '../support/api';
import { useService } from '../support/deployment';
import { feedOf } from '../support/feed';
import { holdAt } from '../support/hold-at';

const service = useService();
const users = (count) => Array.from({ length: count }, (_, i) => `u${i}`);
const sandbox = () => service.api.createProgram({ clock: '2027-01-01T00:00:00Z', makeUp: { price: 1 } });
const grant = (program, userId, amount = 5, key?) =>
  program.user(userId).request('points', { amount, reason: 'gift' }, key);
const batch = async (program, items, key = 'batch') =>
  (await service.api.ok('POST', `${program.path}/points`, { items }, { 'idempotency-key': key })).items;
const gifts = (userIds) => userIds.map((userId) => ({ userId, amount: 5, reason: 'gift' }));
const outcomes = (answers) => answers.map(({ code, member }) => code ?? member.points);

afterEach(() => jest.restoreAllMocks());

test('a batch shares few transactions, refuses items singly, and can be repeated by either route', async () => {
  const program = await sandbox();
  const transactions = jest.spyOn(service.app.get(StepDecider), 'decide');
  const items = [
    ...gifts(users(500)),
    { userId: 'u0', amount: -2, reason: 'order', idempotencyKey: 'order' },
    ...gifts(['u1', ' ']),
    { userId: 'poor', amount: -1, reason: 'order' },
  ];
  const answers = await batch(program, items);
  expect(outcomes(answers)).toEqual([
    ...Array(500).fill(5),
    3,
    'invalid_request',
    'invalid_request',
    'insufficient_points',
  ]);
  expect(transactions.mock.calls.length).toBeLessThanOrEqual(4);

  expect((await batch(program, items)).map(({ entry }) => entry)).toEqual(answers.map(({ entry }) => entry));
  expect((await grant(program, 'u7', 5, 'batch')).body.entry).toEqual(answers[7].entry);
  expect((await program.get('/stats/points?from=2027-01-01&to=2027-01-01')).closing).toBe(2498);
});

test('members of all partitions are fenced in one call, and all get their records back', async () => {
  const { id } = await sandbox();
  const program = await service.app.get(Programs).get(id);
  const store = service.app.get(MemberStore);
  await service.api.program(id).checkInAll(users(700));
  const fence = jest.spyOn(service.app.get(FenceRepository), 'fence');
  // More than one script writes back, so a partition's members are split between two.
  await store.transactMany(
    users(700).map((userId, index) => {
      const context = contextFor(program, userId);
      return { context, rule: ({ member }) => changePoints(member, index + 1, 'gift', context) };
    }),
  );
  expect(fence).toHaveBeenCalledTimes(1);

  const loaded = await service.app.get(RecordRepository).load(fence.mock.calls[0][0]);
  const values = loaded.flatMap(({ values }) => values.map(parseValue));
  const members = fence.mock.calls[0][0].flatMap(({ members }) => members);
  expect(values.map(({ fenceToken, record }) => [fenceToken, decodeRecord(record).member.points])).toEqual(
    members.map(({ userId }) => [null, 1 + Number(userId.slice(1)) + 1]),
  );
  expect(members).toHaveLength(700);
});

test('a single request goes ahead of a batch that waits', async () => {
  const program = await sandbox();
  const hold = holdAt(service.app.get(StepDecider), 'decide');
  const many = batch(program, gifts(users(1000)));
  await hold.reached;
  const asked = jest.spyOn(service.app.get(MemberStore), 'transact');
  const single = grant(program, 'single');
  await until(() => expect(asked).toHaveBeenCalled());
  hold.release();
  await Promise.all([many, single]);
  const order = (await feedOf(service, program)).map(({ userId }) => userId);
  expect(order.indexOf('single')).toBeLessThan(400);
});

test('a member whose row is locked, or whose row is damaged, holds up and fails no other', async () => {
  const program = await sandbox();
  await batch(program, gifts(['busy', 'damaged', 'ann']));
  const row = (userId) => `user_id = '${userId}' AND program_key = ${service.app.get(Programs).cached(program.id).key}`;
  const release = await service.deployment.holdLock(`SELECT 1 FROM member WHERE ${row('busy')} FOR UPDATE`);
  const busy = grant(program, 'busy');
  expect((await Promise.all([grant(program, 'ann'), grant(program, 'bob')])).map(({ status }) => status)).toEqual([
    201, 201,
  ]);
  expect((await program.user('busy').checkIn()).status).toBe(201);
  await release();
  expect((await busy).body.member.points).toBe(11);

  await service.deployment.query(`UPDATE member SET record = 0xff WHERE ${row('damaged')}`);
  const answers = await Promise.all(['ann', 'damaged', 'bob'].map((userId) => grant(program, userId)));
  expect(answers.map(({ status }) => status)).toEqual([201, 500, 201]);
});

test('only a run that reaches into an archived month has the history loaded', async () => {
  const program = await sandbox();
  await program.checkInDaily(['long', 'short'], '2027-01-30', '2027-01-31');
  await program.checkInDaily(['long'], '2027-02-01', '2027-02-01');
  await program.checkInDaily(['long', 'short'], '2027-02-02', '2027-02-02');
  await program.checkInDaily(['long', 'short'], '2027-02-05', '2027-02-05');
  await program.runJob('archive');
  const loads = jest.spyOn(service.app.get(HistoryRepository), 'load');
  for (const [userId, streak] of [
    ['short', 4],
    ['long', 7],
  ]) {
    await grant(program, userId);
    await program.user(userId).checkIn({ at: '2027-02-03T12:00:00Z' });
    const { member } = (await program.user(userId).request('make-ups', { day: '2027-02-04' })).body;
    expect(member).toMatchObject({ firstDay: '2027-01-30', streak: { current: streak } });
  }
  expect(loads.mock.calls.flatMap(([, , rows]) => rows.map(({ userId }) => userId))).toEqual(['long', 'long']);
  expect((await program.runJob('verify')).mismatches).toBe(0);
});
