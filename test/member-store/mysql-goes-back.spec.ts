import { Database, DatabaseAway } from '@daymark/database';
import { Programs } from '@daymark/program';
import { rollbackStatements } from '../../apps/cli/src/database/rollback';
import { Outbox } from '../../libs/member-store/src/outbox/outbox';
import { OutboxRepository } from '../../libs/member-store/src/outbox/outbox.repository';
import { Recovery } from '../../libs/member-store/src/recovery/recovery';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { MemberTransaction } from '../../libs/member-store/src/slow/member-transaction';
import { until } from '../support/api';
import { backedUp, expectSound, MEMBERS, SETTINGS } from '../support/backed-up';
import { users } from '../support/damage';
import { feedOf } from '../support/feed';
import { holdAt } from '../support/hold-at';
import { backUpMysql } from '../support/mysql-backup';
import { freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const spend = (user, amount, key?) => user.request('points', { amount: -amount, reason: 'shop' }, key);
const linesOf = async (user) => (await user.ledger()).map(({ kind, points }) => `${kind} ${points}`).sort();
const forgetReceipts = async () => own.deployment.redis.del(await own.deployment.keys('*:receipts*'));

test('days, spends and newcomers survive, and it is logged and counted', async () => {
  const { replica, program, goBack, ann, bo } = await backedUp(own);
  await program.checkInDaily([...MEMBERS, ...users(40)], '2026-04-02', '2026-04-04');
  const spent = await spend(ann, 4, 'order-1');
  await spend(bo, 100);
  await goBack();

  await expectSound(program);
  expect(await ann.get()).toMatchObject({ points: 96, totalDays: 4, streak: { current: 4 } });
  expect(await linesOf(ann)).toEqual(['adjustment 50', 'daily 10', 'daily 40', 'spend -4']);
  expect((await spend(ann, 4, 'order-1')).body).toEqual(spent.body);
  expect((await spend(ann, 5, 'order-1')).body.code).toBe('idempotency_key_reused');
  expect((await spend(bo, 1)).body.code).toBe('insufficient_points');
  expect((await program.get('/leaderboards/total?limit=1')).items).toMatchObject([{ userId: 'ann', value: 4 }]);

  expect(replica.logs.join()).toContain('MySQL has gone back in time in partition');
  await until(async () => {
    const metrics = await replica.api.ok('GET', '/metrics');
    expect(metrics).toMatch(/^mysql_rollbacks_total [1-9]/m);
    expect(metrics).toMatch(/^mysql_recovered_total\{what="member"\} 44$/m);
    expect(metrics).toMatch(/^mysql_recovering_partitions 0$/m);
  });
});

test.each([
  ['with receipts', async () => {}],
  ['once the receipts are gone', forgetReceipts],
])('erasures, merges, undos, excuses and blocks stand, %s', async (_, meanwhile) => {
  const { program, backUp, ann, bo, cy, guest } = await backedUp(own);
  const { entry } = (await cy.request('excuses', { from: '2026-04-10', to: '2026-04-11', reason: 'ill' })).body;
  await bo.request('points', { amount: 7, reason: 'private' });
  await bo.send('POST', '/read-marks/news', { set: [3] });
  await cy.checkIn();
  const restore = await backUp();

  await bo.send('DELETE', '');
  for (let round = 0; round < 3; round++) await bo.request('points', { amount: 1, reason: 'new life' });
  await ann.request('merges', { from: 'guest' });
  await cy.send('DELETE', '/check-ins/2026-04-02');
  await cy.send('DELETE', `/excuses/${entry.id}`);
  await cy.request('excuses', { from: '2026-04-20', to: '2026-04-21', reason: 'away' });
  await cy.send('PUT', '/block', { reason: 'fraud' });
  const read = () =>
    Promise.all([ann, bo, cy, guest].map(async (user) => [await user.get(), await user.states('2026-04')]));
  const before = await read();
  await meanwhile();
  await restore();

  await expectSound(program);
  await program.runJob('rebuild');
  expect(await read()).toEqual(before);
  expect(await guest.ledger()).toEqual([]);
  expect(JSON.stringify(await bo.get('/export'))).not.toMatch(/private|news/);
  expect(await own.deployment.value("SELECT COUNT(*) FROM member WHERE user_id = 'guest'")).toBe(0);
  // The slow path takes excuses and undos from the ledger.
  await cy.request('points', { amount: 1, reason: 'gift' });
  expect(await cy.states('2026-04')).toEqual(before[2][1]);
});

test('members who change before anyone has noticed, or before their turn, build on what Redis has', async () => {
  const { replica, program, goBack, ann, bo } = await backedUp(own);
  await program.checkInAll(['ann', 'bo']);
  await spend(ann, 25, 'order-1');
  await spend(bo, 25);
  await program.setClock('2026-04-03');
  const scan = holdAt(replica.app.get(Recovery), 'findAhead');
  // Holds the purchase between its flush and its transaction.
  const transaction = holdAt(replica.app.get(Outbox), 'storeFences');
  const overdrawn = spend(ann, 6);
  await transaction.reached;
  await goBack();
  transaction.release();

  expect((await overdrawn).body.code).toBe('insufficient_points');
  await scan.reached;
  expect((await spend(ann, 25, 'order-1')).body.member.points).toBe(5);
  await bo.checkIn();
  expect(await linesOf(bo)).toEqual(['daily 10', 'daily 20', 'daily 30', 'spend -25']);
  scan.release();
  await expectSound(program);
});

test('a lost purchase is noticed although no cursor has gone back', async () => {
  const { replica, program, ann } = await backedUp(own);
  const transaction = holdAt(replica.app.get(Outbox), 'storeFences');
  const spent = spend(ann, 4);
  await transaction.reached;
  await replica.app.get(Outbox).flushAll();
  const restore = await backUpMysql(own.deployment.env.DATABASE_URL);
  transaction.release();
  await spent;
  await restore();
  await until(async () => expect(await linesOf(ann)).toEqual(['daily 10', 'spend -4']));
  await expectSound(program);
});

test('a lost purchase is noticed although a change that began before it is the first to reach MySQL', async () => {
  const { replica, program, ann } = await backedUp(own);
  // One user id has one partition, and each program has its own transactions.
  const twin = (await replica.api.createProgram(SETTINGS)).user('ann');
  const outbox = replica.app.get(Outbox);
  const [first, second] = [holdAt(outbox, 'storeFences'), holdAt(outbox, 'storeFences')];
  const spent = spend(ann, 4);
  await first.reached;
  const granted = twin.request('points', { amount: 1, reason: 'gift' });
  await second.reached;
  await outbox.flushAll();
  const restore = await backUpMysql(own.deployment.env.DATABASE_URL);
  const writeBack = jest.spyOn(replica.app.get(FenceRepository), 'unfence');
  first.release();
  await spent;
  await writeBack.mock.results[0].value;

  const poll = holdAt(replica.app.get(OutboxRepository), 'take');
  await poll.reached;
  await restore();
  const commit = holdAt(replica.app.get(MemberTransaction), 'writeBack');
  second.release();
  await commit.reached;
  for (const held of [commit, poll]) held.release();
  expect((await granted).status).toBe(201);
  await expectSound(program);
  expect(await linesOf(ann)).toEqual(['daily 10', 'spend -4']);
});

test('a purchase whose record never got back to Redis keeps its key once a retry was answered', async () => {
  const { replica, program, goBack, ann } = await backedUp(own);
  jest.spyOn(replica.app.get(FenceRepository), 'unfence').mockRejectedValueOnce(new Error('The connection broke'));
  await spend(ann, 4, 'order-1');
  const retried = await spend(ann, 4, 'order-1');
  await goBack();
  await expectSound(program);
  expect((await spend(ann, 4, 'order-1')).body).toEqual(retried.body);
  expect(await linesOf(ann)).toEqual(['daily 10', 'spend -4']);
});

test('a purchase survives although its fence went to a change that failed', async () => {
  const { replica, program, restore, ann } = await backedUp(own);
  const writeBack = holdAt(replica.app.get(FenceRepository), 'unfence');
  const spent = await spend(ann, 4, 'order-1');
  const [[{ fencing }]] = await writeBack.reached;
  await replica.app
    .get(FenceRepository)
    .fence([{ shard: fencing.shard, members: [fencing.fences[0].member] }], 'a rival!');
  writeBack.release();
  await restore();
  await expectSound(program);
  expect((await spend(ann, 4, 'order-1')).body).toEqual(spent.body);
  expect(await linesOf(ann)).toEqual(['daily 10', 'spend -4']);
});

test('check-ins that were still in the outbox are stored as they were', async () => {
  const { replica, program, restore, ann } = await backedUp(own);
  await ann.checkIn();
  await spend(ann, 4);
  const stopped = jest.spyOn(replica.app.get(OutboxRepository), 'take').mockResolvedValue([]);
  await program.checkInDaily(['ann'], '2026-04-03', '2026-04-04');
  await restore();
  stopped.mockRestore();
  await expectSound(program);
  expect(await linesOf(ann)).toEqual(['daily 10', 'daily 20', 'daily 30', 'daily 40', 'spend -4']);
});

test('a month that has been archived since comes back from the day bitmaps', async () => {
  const { program, goBack, ann } = await backedUp(own);
  await program.checkInDaily(['ann'], '2026-04-28', '2026-05-03');
  await program.runJob('archive');
  const april = await ann.states('2026-04');
  await goBack();
  await expectSound(program);
  expect(await ann.states('2026-04')).toEqual(april);
});

test('a feed cursor from before misses no new event', async () => {
  const { replica, program, goBack, bo } = await backedUp(own);
  await program.checkInAll(users(20));
  await feedOf(replica, program);
  const { next } = await program.get('/events?limit=1000');
  await goBack();
  await bo.checkIn();
  await expectSound(program);
  const { items } = await program.get(`/events?cursor=${next}`);
  expect(items.map(({ type, userId }) => `${type} ${userId}`)).toEqual(['check_in bo', 'reward.paid bo']);
});

test('a stock is not given twice, although MySQL answered nothing after the commit', async () => {
  const { replica, program, goBack } = await backedUp(own, {
    items: { mug: { stock: 3 } },
    rewards: { cycle: [10], milestones: [{ streak: 2, points: 0, item: 'mug' }] },
  });
  const mugsOf = async (userIds) =>
    (await program.checkInAll(userIds)).filter(({ reward }) => reward.parts.some(({ item }) => item === 'mug')).length;
  const reads = jest.spyOn(replica.app.get(Database), 'use');
  const commits = jest.spyOn(replica.app.get(Outbox), 'noteStored');
  commits.mockImplementation(() => reads.mockRejectedValue(new DatabaseAway('it has been killed')));
  expect(await mugsOf(['ann', 'bo'])).toBe(2);
  for (const spy of [reads, commits]) spy.mockRestore();
  await goBack();
  expect(await mugsOf(['cy', 'guest'])).toBe(1);
});

test('a member whose calendar edition neither store knows is not stuck', async () => {
  const { replica, program, restore, ann } = await backedUp(own);
  await replica.api.ok('PATCH', program.path, { dayStartsAt: '04:00' });
  await ann.checkIn();
  await replica.stop();
  await own.deployment.redis.del(await own.deployment.keys('*:mirror:*'));
  await restore();
  const again = (await own.deployment.start()).api.program(program.id);
  await expectSound(again);
  expect((await spend(again.user('ann'), 30)).body.member).toMatchObject({ points: 0, totalDays: 2 });
});

test('a rollback on purpose wins over Redis, and journals are replayed on top of it', async () => {
  const { replica, program, restore, ann, bo, cy } = await backedUp(own);
  await ann.checkIn();
  await spend(cy, 4);
  const later = await replica.api.createProgram();
  await journalsEmptied(replica);
  await own.redis.kill();
  expect((await bo.checkIn()).status).toBe(202);
  await replica.stop();
  await own.redis.start();
  await restore(rollbackStatements(Date.now()));

  const second = await own.deployment.start({ dataDir: replica.dataDir });
  await journalsEmptied(second);
  for (const [userId, points] of Object.entries({ ann: 10, bo: 30, cy: 10 })) {
    const user = second.api.program(program.id).user(userId);
    expect([userId, (await freshly(user)).points, await user.ledgerSum()]).toEqual([userId, points, points]);
  }
  await second.app.get(Programs).recover();
  expect((await second.api.send('GET', later.path)).status).toBe(404);
});
