import { setTimeout as sleep } from 'node:timers/promises';
import { Programs } from '@daymark/program';
import { Installer } from '../../libs/member-store/src/cache/installer';
import { Warmer } from '../../libs/member-store/src/cache/warmer';
import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { Outbox } from '../../libs/member-store/src/outbox/outbox';
import { ReceiptRepository } from '../../libs/member-store/src/recovery/receipt.repository';
import { Recovery } from '../../libs/member-store/src/recovery/recovery';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { StepDecider } from '../../libs/member-store/src/slow/step-decider';
import { formatEntry } from '../../libs/sign/src/journal/journal-entry';
import { Replayer } from '../../libs/sign/src/journal/replayer';
import { until } from '../support/api';
import { backedUp, expectSound } from '../support/backed-up';
import { holdAt } from '../support/hold-at';
import { backUpMysql } from '../support/mysql-backup';
import { freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const NEVER = new AbortController().signal;
const forgetReceipts = async () => own.deployment.redis.del(await own.deployment.keys('*:receipts*'));
const recovering = () => own.deployment.value('SELECT COUNT(*) FROM redis_partition WHERE is_recovering');
const caughtUp = () => until(async () => expect(await recovering()).toBe(0));

async function replayQueued(replica, program, userId: string, acceptedAt: number) {
  const { key: programKey } = await replica.app.get(Programs).get(program.id);
  const queued = { programKey, userId, now: Date.parse('2026-04-02T12:00:00Z'), by: 'app', request: {}, acceptedAt };
  await replica.app.get(Replayer).replay([formatEntry(queued).trim()], NEVER);
}

test('a guest who came and was merged in the lost stretch leaves a late replay to the account', async () => {
  const { replica, program, goBack, ann } = await backedUp(own);
  const fleeting = program.user('fleeting');
  await fleeting.request('points', { amount: 5, reason: 'welcome' });
  const acceptedAt = Date.now();
  await ann.request('merges', { from: 'fleeting' });
  await goBack();
  await expectSound(program);
  await forgetReceipts();

  await replayQueued(replica, program, 'fleeting', acceptedAt);
  expect([(await ann.get()).totalDays, await fleeting.ledger()]).toEqual([2, []]);
});

test("an erased account's id leaves the receipts of its guests, who stay gone", async () => {
  const { program, goBack, ann, guest } = await backedUp(own);
  const receipts = async () => {
    const keys = await own.deployment.keys('*:receipts*');
    return (await Promise.all(keys.map((key) => own.deployment.redis.hvals(key)))).join();
  };
  await ann.request('merges', { from: 'guest' });
  await until(async () => expect(await receipts()).toContain('"ann"'));
  await ann.send('DELETE', '');
  expect(await receipts()).not.toContain('"ann"');
  await goBack();
  await expectSound(program);
  expect([await ann.ledger(), await guest.ledger()]).toEqual([[], []]);
  expect(await own.deployment.value('SELECT COUNT(*) FROM heir')).toBe(0);
});

test('a journal brings back no check-in whose undo or erasure MySQL has lost', async () => {
  const { replica, program, restore, ann } = await backedUp(own);
  const pending = jest.spyOn(replica.app.get(Outbox), 'fateOf').mockReturnValue('pending');
  await program.checkInAll(['ann', 'fleeting']);
  await ann.send('DELETE', '/check-ins/2026-04-02');
  await program.user('fleeting').send('DELETE', '');
  const scan = holdAt(replica.app.get(Recovery), 'findAhead');
  await restore();
  await scan.reached;
  pending.mockRestore();
  await journalsEmptied(replica);
  scan.release();
  await expectSound(program);
  expect([(await ann.get()).points, (await program.user('fleeting').get()).points]).toEqual([10, 0]);
});

test('a rebuild that is under way brings back no guest whose merge MySQL has lost', async () => {
  const { replica, program, ann, guest } = await backedUp(own);
  const warming = holdAt(replica.app.get(Warmer), 'fillUntilWarm');
  await own.deployment.redis.flushall();
  await warming.reached;
  const restore = await backUpMysql(own.deployment.env.DATABASE_URL);
  const acceptedAt = Date.now();
  await until(async () => expect((await ann.request('merges', { from: 'guest' }, 'merge')).status).toBe(201));
  const scan = holdAt(replica.app.get(Recovery), 'findAhead');
  await restore();
  await scan.reached;
  warming.release();
  await replica.app.get(Warmer).warm(await replica.app.get(Programs).get(program.id), { signal: NEVER, report() {} });
  expect((await guest.get()).totalDays).toBe(0);

  await replayQueued(replica, program, 'guest', acceptedAt);
  scan.release();
  await expectSound(program);
  expect([(await ann.get()).totalDays, await guest.ledger()]).toEqual([2, []]);
});

test('a guest stays merged although a replay has them fenced until the recovery is over', async () => {
  const { replica, program, goBack, ann, guest } = await backedUp(own);
  const acceptedAt = Date.now();
  await ann.request('merges', { from: 'guest' });
  const scan = holdAt(replica.app.get(Recovery), 'findErased', ({ id }) => id === program.id);
  await goBack();
  await scan.reached;
  const fenced = holdAt(replica.app.get(Outbox), 'flushBefore');
  const replayed = replayQueued(replica, program, 'guest', acceptedAt);
  await fenced.reached;
  scan.release();
  await caughtUp();
  fenced.release();
  await replayed;
  await expectSound(program);
  expect([(await ann.get()).totalDays, await guest.ledger()]).toEqual([2, []]);
});

test('a guest stays merged at whichever step of a takeover by the recovery their write-back lands', async () => {
  const { replica, program, goBack, ann } = await backedUp(own);
  const recovery = replica.app.get(Recovery);
  await program.checkInAll(['first', 'second', 'third', 'fourth']);
  const scan = holdAt(recovery, 'findAhead', ({ id }) => id === program.id);
  await goBack();
  const [stored] = await scan.reached;
  const steps = {
    first: [MemberRepository, 'lock'],
    second: [ReceiptRepository, 'find'],
    third: [FenceRepository, 'standing'],
    fourth: [StepDecider, 'decide'],
  } as const;

  const outcomes = {};
  for (const [from, [provider, method]] of Object.entries(steps)) {
    await program.user(from).request('points', { amount: 5, reason: 'welcome' });
    await freshly(program.user(from));
    const writeBack = holdAt(replica.app.get(FenceRepository), 'unfence');
    const merged = ann.request('merges', { from });
    await writeBack.reached;
    const step = holdAt(replica.app.get(provider), method);
    const takeover = recovery.refresh(stored, [from]);
    await step.reached;
    writeBack.release();
    const { status } = await merged;
    step.release();
    await takeover;
    outcomes[from] = [status, (await program.user(from).get()).points];
  }
  scan.release();
  await expectSound(program);
  expect(outcomes).toEqual({ first: [201, 0], second: [201, 0], third: [201, 0], fourth: [201, 0] });
  expect((await ann.get()).points).toBe(10 + 10 + 4 * 5);
});

test('an erased member who comes back late in the recovery gets nothing of their past', async () => {
  const { replica, program, goBack, ann } = await backedUp(own);
  await ann.send('DELETE', '');
  const scan = holdAt(replica.app.get(Recovery), 'findErased', ({ id }) => id === program.id);
  await goBack();
  await scan.reached;
  const draining = holdAt(replica.app.get(Outbox), 'drainOnce');
  await draining.reached;
  await ann.checkIn();
  scan.release();
  await sleep(1000);
  draining.release();
  await expectSound(program);
  expect((await ann.ledger()).map(({ day }) => day)).toEqual(['2026-04-02']);
});

test('a rebuild installs no guest whom it read before the recovery erased them again', async () => {
  const { replica, program, ann, guest } = await backedUp(own);
  const warming = holdAt(replica.app.get(Warmer), 'fillUntilWarm');
  await own.deployment.redis.flushall();
  await warming.reached;
  const restore = await backUpMysql(own.deployment.env.DATABASE_URL);
  await until(async () => expect((await ann.request('merges', { from: 'guest' }, 'merge')).status).toBe(201));
  const scan = holdAt(replica.app.get(Recovery), 'findAhead');
  await restore();
  await scan.reached;
  const installing = holdAt(replica.app.get(Installer), 'install');
  warming.release();
  await installing.reached;
  scan.release();
  await caughtUp();
  installing.release();
  await replica.app.get(Warmer).warm(await replica.app.get(Programs).get(program.id), { signal: NEVER, report() {} });
  expect((await guest.get()).totalDays).toBe(0);
  await expectSound(program);
});

test.each([
  ['a merge', ({ ann }) => ann.request('merges', { from: 'guest' }, 'merge'), 0],
  ['an undo', ({ guest }) => guest.send('DELETE', '/check-ins/2026-04-02'), 1],
])('the tombstone of %s that never got back to Redis survives once a read has seen it', async (_, bury, left) => {
  const setUp = await backedUp(own);
  const { replica, program, goBack, guest } = setUp;
  const acceptedAt = Date.now();
  await guest.checkIn();
  jest.spyOn(replica.app.get(FenceRepository), 'unfence').mockRejectedValueOnce(new Error('The connection broke'));
  await bury(setUp);
  for (const user of [setUp.ann, guest]) await freshly(user);
  await goBack();
  await expectSound(program);
  await replayQueued(replica, program, 'guest', acceptedAt);
  expect((await guest.get()).totalDays).toBe(left);
});
