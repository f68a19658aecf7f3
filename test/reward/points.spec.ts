import { Outbox } from '@daymark/member-store';
import { LedgerRepository } from '../../libs/member-store/src/mysql/ledger.repository';
import { FenceOwners } from '../../libs/member-store/src/redis/fence-owners';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { until } from '../support/api';
import { useService } from '../support/deployment';
import { holdAt } from '../support/hold-at';

const service = useService();
let other;
beforeAll(async () => (other = await service.deployment.start()));
afterEach(() => jest.restoreAllMocks());

/** One member with 100 points from a check-in, as each of two replicas serves them. */
async function memberOnTwoReplicas() {
  const program = await service.api.createProgram({ clock: '2026-04-01T12:00:00Z', rewards: { cycle: [100] } });
  await program.user('a').checkIn();
  return [program.user('a'), other.api.program(program.id).user('a')];
}

const spend = (user, amount, key?) => user.request('points', { amount: -amount, reason: 'shop' }, key);

/** A stall that outlasts a lock also ends its owner's signs of life. */
async function expireLocks(held = 1) {
  jest.spyOn(FenceOwners.prototype, 'isAlive').mockResolvedValue(false);
  await until(async () => expect(await service.deployment.keys('*:lock:member:*')).toHaveLength(held));
  for (const key of await service.deployment.keys('*:lock:member:*')) await service.deployment.redis.del(key);
}

async function expectBalance(user, points) {
  expect([(await user.get()).points, await user.ledgerSum()]).toEqual([points, points]);
}

test('spends on two replicas wait for each other, and stop at zero', async () => {
  const users = await memberOnTwoReplicas();
  const answers = await Promise.all(Array.from({ length: 30 }, (_, i) => spend(users[i % 2], 7)));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(14).fill(201), ...Array(16).fill(409)]);
  await expectBalance(users[0], 2);
});

test('a key gives the same entry again, whatever the order of the fields, and no other request', async () => {
  const [here, there] = await memberOnTwoReplicas();
  const first = await here.request('points', { amount: -60, reason: '<b>mug</b> \u0000 "é" 😀' }, 'Order 1');
  const again = await there.request('points', { reason: '<b>mug</b> \u0000 "é" 😀', amount: -60 }, 'Order 1');
  expect(first.body.entry).toMatchObject({
    kind: 'spend',
    points: -60,
    day: '2026-04-01',
    at: '2026-04-01T12:00:00.000Z',
    by: 'admin',
  });
  expect([again.status, again.body]).toEqual([201, first.body]);
  expect((await here.ledger())[0]).toEqual(first.body.entry);
  expect((await here.request('freezes', {}, 'Order 1')).body.code).toBe('idempotency_key_reused');
  expect((await spend(here, 1, 'order 1')).status).toBe(201);
  expect((await here.program.user('b').request('points', { amount: 5, reason: 'gift' }, 'Order 1')).status).toBe(201);
  expect((await here.send('POST', '/freezes')).body.errors).toMatchObject([{ field: 'Idempotency-Key' }]);
});

test('a refusal leaves its key free, and stores nothing of an unknown user', async () => {
  const nobody = (await service.api.createProgram()).user('nobody');
  expect((await spend(nobody, 5, 'k')).body.code).toBe('insufficient_points');
  expect(await service.deployment.value("SELECT COUNT(*) FROM member WHERE user_id = 'nobody'")).toBe(0);
  await nobody.request('points', { amount: 5, reason: 'gift' });
  expect((await spend(nobody, 5, 'k')).status).toBe(201);
});

describe.each([
  ['before its transaction', () => [service.app.get(Outbox), 'flushBefore']],
  ['inside its transaction', () => [service.app.get(LedgerRepository), 'matching']],
  ['between MySQL and Redis', () => [service.app.get(FenceRepository), 'unfence']],
])('when a lock expires %s', (place, step) => {
  /** Starts the second request while the first is held, and lets the first go on as late as it can. */
  async function race(first, second) {
    const hold = holdAt(...step());
    const slow = first();
    await hold.reached;
    // The answer and the lock's release do not wait for Redis to take the record.
    await expireLocks(place === 'between MySQL and Redis' ? 0 : 1);
    const fast = second();
    const isWaitingForRow = async () =>
      expect(
        await service.deployment.value(
          "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND time < 60 AND (info LIKE '%INSERT INTO member%' OR info LIKE '%FOR UPDATE%') AND id <> CONNECTION_ID()",
        ),
      ).toBeGreaterThan(0);
    await (place === 'inside its transaction' ? until(isWaitingForRow) : fast);
    hold.release();
    return Promise.all([slow, fast]);
  }

  test('two spends cannot overdraw', async () => {
    const [here, there] = await memberOnTwoReplicas();
    const answers = await race(
      () => spend(here, 80),
      () => spend(there, 80),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 409]);
    await expectBalance(there, 20);
  });

  test('a retry is not charged again', async () => {
    const [here, there] = await memberOnTwoReplicas();
    const [first, retry] = await race(
      () => spend(here, 30, 'k'),
      () => spend(there, 30, 'k'),
    );
    expect([first.status, retry.status, retry.body.entry]).toEqual([201, 201, first.body.entry]);
    await expectBalance(here, 70);
  });
});

test('a check-in that passes a stalled spend is not overwritten by it', async () => {
  const [here, there] = await memberOnTwoReplicas();
  await there.program.setClock('2026-04-02');
  const hold = holdAt(service.app.get(Outbox), 'flushBefore');
  const slow = spend(here, 80);
  await hold.reached;
  await expireLocks();
  expect((await there.checkIn()).body.member.points).toBe(200);
  hold.release();
  expect((await slow).body.member.points).toBe(120);
  await expectBalance(there, 120);
});

test('a purchase whose process died between the stores is charged once', async () => {
  const [here, there] = await memberOnTwoReplicas();
  const unmark = jest
    .spyOn(service.app.get(FenceRepository), 'unfence')
    .mockRejectedValue(new Error('The process is gone'));
  await here.request('freezes', {}, 'k');
  expect(unmark).toHaveBeenCalled();
  expect(await there.get()).toMatchObject({ points: 80, freezes: 1 });
  expect((await there.request('freezes', {}, 'k')).body.member).toMatchObject({ points: 80, freezes: 1 });
  await expectBalance(there, 80);
});

test('a process that is killed inside a spend charges nothing, and its lock runs out', async () => {
  const [user] = await memberOnTwoReplicas();
  await user.ledger();
  const doomed = await service.deployment.spawn();
  const release = await service.deployment.holdLock("SELECT * FROM member WHERE user_id = 'a' FOR UPDATE");
  const lost = spend(doomed.api.program(user.program.id).user('a'), 80, 'k').catch(() => 'no answer');
  await until(async () => expect(await service.deployment.keys('*:lock:member:*')).toHaveLength(1));
  await doomed.kill();
  await release();
  expect(await lost).toBe('no answer');
  // Under another key, since a retry gives the same answer whether or not the first attempt was charged.
  expect((await spend(user, 5)).body.member.points).toBe(95);
  expect((await spend(user, 80, 'k')).status).toBe(201);
  await expectBalance(user, 15);
});
