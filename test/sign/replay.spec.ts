import { Unavailable } from '@daymark/common';
import { MemberStore } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { CalendarOutdated } from '@daymark/rules';
import { Journal, Replayer } from '@daymark/sign';
import { setTimeout as sleep } from 'node:timers/promises';
import { FastPath } from '../../libs/member-store/src/fast/fast-path';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { RecordRepository } from '../../libs/member-store/src/redis/record.repository';
import { SlowPath } from '../../libs/member-store/src/slow/slow-path';
import { until } from '../support/api';
import { users } from '../support/damage';
import { useService } from '../support/deployment';
import { holdAt } from '../support/hold-at';
import { journalsEmptied } from '../support/own-stores';

const service = useService();
afterEach(() => jest.restoreAllMocks());

const NOW = Date.parse('2027-03-31T20:00:00Z');
const replay = (...lines) => service.app.get(Replayer).replay(lines, new AbortController().signal);

async function start(settings = {}) {
  const program = await service.api.createProgram({ clock: '2027-03-30T20:00:00Z', ...settings });
  await program.checkInAll(['ann']);
  await program.setClock(new Date(NOW).toISOString());
  const { key } = await service.app.get(Programs).get(program.id);
  /** The line of a check-in that is answered 202 now, a moment apart from what happens around it. */
  async function queued(userId, request = {}, day = null) {
    const acceptedAt = await sleep(3).then(Date.now);
    return sleep(3, JSON.stringify([key, userId, NOW, 'admin', acceptedAt - NOW, day, null, request]));
  }
  const merge = async (from, into) => expect((await program.user(into).request('merges', { from })).status).toBe(201);
  const totalsOf = (...ids) => Promise.all(ids.map(async (id) => (await program.user(id).get()).totalDays));
  return { program, key, queued, merge, totalsOf };
}

describe('a guest’s check-in that waits in a journal at the merge', () => {
  test('counts for the account, once, and leaves its zone alone', async () => {
    const { program, queued, merge, totalsOf } = await start();
    const line = await queued('guest', { inOutage: true, timeZone: 'Europe/Paris' });
    await merge('guest', 'ann');
    await replay(line);
    await replay(line);
    expect(await program.user('ann').get()).toMatchObject({ points: 5, timeZone: 'UTC', streak: { current: 2 } });
    expect(await totalsOf('guest')).toEqual([0]);
    expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
  });

  test('can win the account an item that has a stock', async () => {
    const rewards = { cycle: [{ points: 1, item: 'pen' }] };
    const { program, queued, merge } = await start({ rewards, items: { pen: { stock: 5 } } });
    const line = await queued('guest');
    await merge('guest', 'bob');
    await replay(line);
    expect(await program.user('bob').ledger()).toContainEqual(expect.objectContaining({ item: 'pen' }));
    expect((await program.get('/items')).items).toMatchObject([{ given: 2 }]);
  });

  test('follows further merges, also back to the guest', async () => {
    const { queued, merge, totalsOf } = await start();
    const lines = [await queued('g1'), await queued('g2')];
    await merge('g1', 'bob');
    await merge('bob', 'cy');
    await merge('g2', 'di');
    await merge('di', 'g2');
    await replay(...lines);
    expect(await totalsOf('g1', 'bob', 'cy', 'g2', 'di')).toEqual([0, 0, 1, 1, 0]);
  });

  test('goes to the account of its time, whatever the guest does afterwards', async () => {
    const { program, queued, merge, totalsOf } = await start();
    const lines = [await queued('guest', {}, Math.floor(NOW / 86_400_000))];
    await merge('guest', 'bob');
    lines.push(await queued('guest'));
    await merge('guest', 'cy');
    await program.user('guest').send('DELETE', '');
    await program.user('guest').checkIn();
    await program.runJob('verify');
    await replay(...lines);
    expect(await totalsOf('bob', 'cy', 'guest')).toEqual([1, 1, 1]);
  });

  test('stays undone or erased, on either side', async () => {
    const { program, key, queued, merge, totalsOf } = await start();
    const lines = await Promise.all(['g1', 'g2', 'g3', 'g4'].map((guest) => queued(guest)));
    await program.user('g1').send('DELETE', '/check-ins/2027-03-31');
    await program.user('g2').send('DELETE', '');
    for (const number of [1, 2, 3, 4]) await merge(`g${number}`, `a${number}`);
    await program.user('a3').send('DELETE', '/check-ins/2027-03-31');
    await program.user('a4').send('DELETE', '');
    await replay(...lines);
    expect(await totalsOf('a1', 'a2', 'a3', 'a4', 'g1', 'g2', 'g3', 'g4')).toEqual(Array(8).fill(0));
    const heirs = await service.deployment.query('SELECT CAST(user_id AS CHAR) AS id FROM heir WHERE program_key = ?', [
      key,
    ]);
    expect(heirs.map(({ id }) => id).sort()).toEqual(['a1', 'a2', 'a3']);
  });

  test('counts for the account if the merge comes in the middle of the replay', async () => {
    const { queued, merge, totalsOf } = await start();
    const store = service.app.get(MemberStore);
    const lookUp = store.lookUp.bind(store);
    jest
      .spyOn(store, 'lookUp')
      .mockImplementationOnce((...args) => lookUp(...args).finally(() => merge('guest', 'ann')));
    await replay(await queued('guest'));
    expect(await totalsOf('ann', 'guest')).toEqual([2, 0]);
  });
});

test('points that expired while their check-in waited expire with the replay', async () => {
  const { program, queued } = await start({ points: { expire: { endOf: 'month', after: 0 } } });
  const line = await queued('bob');
  await program.setClock('2027-04-02');
  const report = () => program.get('/stats/points?from=2027-03-30&to=2027-04-01');
  expect(await report()).toMatchObject({ issued: 1, expired: 1, closing: 0 });
  await replay(line);
  expect(await report()).toMatchObject({ issued: 2, expired: 2, closing: 0 });
});

test('a member’s repeats take no transactions of their own', async () => {
  const { queued, totalsOf } = await start();
  const lines = await Promise.all([{}, {}, { at: NOW - 86_400_000 }, {}, {}].map((request) => queued('bob', request)));
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transactMany');
  await replay(...lines);
  expect(transactions).toHaveBeenCalledTimes(2);
  expect(await totalsOf('bob')).toEqual([2]);
});

test('check-ins do not take their members from a slow replay', async () => {
  const { program, queued, totalsOf } = await start();
  const hold = holdAt(service.app.get(FenceRepository), 'standing');
  const refresh = jest.spyOn(service.app.get(SlowPath), 'refresh');
  const replaying = replay(await queued('bob'));
  await hold.reached;
  expect((await program.user('bob').checkIn()).status).toBe(202);
  expect(refresh).not.toHaveBeenCalled();
  hold.release();
  await replaying;
  expect(await totalsOf('bob')).toEqual([1]);
});

test('a member whom Redis is slow to give holds up no replay', async () => {
  const { queued, totalsOf } = await start();
  const slow = new Unavailable('The member cannot be loaded right now.');
  jest.spyOn(service.app.get(MemberStore), 'update').mockRejectedValue(slow);
  await replay(await queued('ann'), await queued('bob'));
  jest.restoreAllMocks();
  expect(await totalsOf('ann', 'bob')).toEqual([2, 1]);
});

test('a replay that a change of the calendar cuts short goes on at once, from where it was', async () => {
  const { program, key, totalsOf } = await start();
  const [store, journal] = [service.app.get(MemberStore), service.app.get(Journal)];
  await until(() => expect(journal.entries).toBe(0));
  const lookUp = store.lookUp.bind(store);
  const lookUps = jest
    .spyOn(store, 'lookUp')
    .mockImplementationOnce(lookUp)
    .mockRejectedValueOnce(new CalendarOutdated());
  const entry = { programKey: key, now: NOW, by: 'admin', request: {}, acceptedAt: Date.now() };
  await Promise.all(users(510).map((userId) => journal.queue({ ...entry, userId: userId as never })));
  await until(() => expect(journal.entries).toBe(0), 20_000);
  expect(lookUps.mock.calls.map(([, userIds]) => userIds.length)).toEqual([500, 10, 10]);
  expect(await totalsOf('user-0', 'user-509')).toEqual([1, 1]);
  expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
});

test('a 202 counts for its own day although the next day’s check-in has overtaken it', async () => {
  const { program, key } = await start();
  const ann = program.user('ann');
  const isCheckIn = (context) => context.program.key === key && context.by === 'admin';
  const delayed = holdAt(service.app.get(FastPath), 'run', isCheckIn);
  const first = ann.checkIn();
  await delayed.reached;
  await program.setClock('2027-04-01');
  const overtaking = holdAt(service.app.get(MemberStore), 'update', isCheckIn);
  const second = ann.checkIn();
  await overtaking.reached;

  // They share a commit that fails, and in which the first looks like a repeat of the second.
  const records = service.app.get(RecordRepository);
  const commit = records.commit.bind(records);
  const failing = jest.spyOn(records, 'commit').mockImplementation((batches) => {
    const isShared = batches.some(({ jobs }) => jobs.filter(({ context }) => isCheckIn(context)).length === 2);
    return isShared ? Promise.reject(new Unavailable()) : commit(batches);
  });
  overtaking.release();
  await Promise.resolve();
  delayed.release();
  expect((await first).body).toEqual({ status: 'queued', at: new Date(NOW).toISOString() });
  expect((await second).status).toBe(202);
  failing.mockRestore();
  await journalsEmptied(service);
  expect(await ann.get()).toMatchObject({ totalDays: 3, streak: { current: 3 } });
});
