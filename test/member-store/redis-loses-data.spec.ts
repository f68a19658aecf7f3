import { Programs } from '@daymark/program';
import { Installer } from '../../libs/member-store/src/cache/installer';
import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { OutboxRepository } from '../../libs/member-store/src/outbox/outbox.repository';
import { BulkRecordRepository } from '../../libs/member-store/src/redis/bulk-record.repository';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { RecordRepository } from '../../libs/member-store/src/redis/record.repository';
import { Shards } from '../../libs/member-store/src/redis/shards';
import { until } from '../support/api';
import { TestClock } from '../support/deployment';
import { holdAt } from '../support/hold-at';
import { backUp, freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const SETTINGS = { clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10, 20, 30, 40] } };
const users = (count) => Array.from({ length: count }, (_, i) => `user-${i}`);
const wipe = () => own.deployment.redis.flushall();

/** Keeps changes from MySQL until the returned function is called. */
function stopOutbox(...replicas) {
  const spies = replicas.map(({ app }) => jest.spyOn(app.get(OutboxRepository), 'take').mockResolvedValue([]));
  return () => spies.forEach((spy) => spy.mockRestore());
}

async function rebuilt(replica, program) {
  const { key } = await replica.app.get(Programs).get(program.id);
  await until(async () =>
    expect((await replica.app.get(Shards).openAll(key)).filter(({ coldSince }) => coldSince)).toEqual([]),
  );
  return key;
}

/** A replica, and a member who checked in on 1 April, in a sandbox that stands at 2 April. */
async function returningMember() {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram(SETTINGS);
  await program.user('ann').checkIn();
  await program.setClock('2026-04-02');
  await journalsEmptied(replica);
  return { replica, program, ann: program.user('ann') };
}

test('FLUSHALL under load loses nothing, and Redis ends up whole, day bitmaps included', async () => {
  const replicas = [await own.deployment.start(), await own.deployment.start()];
  const program = await replicas[0].api.createProgram({
    ...SETTINGS,
    rewards: { cycle: [10, 20], outageMultiplier: 1 },
  });
  await program.checkInAll(users(3000));
  await program.setClock('2026-04-02');
  const programs = replicas.map(({ api }) => api.program(program.id));
  await until(async () => expect((await programs[1].user('x').get()).today).toBe('2026-04-02'));
  await journalsEmptied(...replicas);

  for (let start = 0; start < 2400; start += 200) {
    const halves = programs.map((through, half) => through.checkInAll(users(start + 100 * half + 100).slice(-100)));
    if (start % 800 === 400) await wipe();
    for (const answer of (await Promise.all(halves)).flat()) expect(['checked_in', 'queued']).toContain(answer.status);
  }
  await journalsEmptied(...replicas);
  const key = await rebuilt(replicas[0], program);
  expect(
    await own.deployment.query('SELECT points, COUNT(*) AS members FROM member GROUP BY points ORDER BY points'),
  ).toEqual([
    { points: 10, members: 600 },
    { points: 30, members: 2400 },
  ]);
  const bitsOn = async (day) => {
    const keys = await own.deployment.keys(`*:p${key}:*:d${Date.parse(day) / 86_400_000}`);
    return (await Promise.all(keys.map((name) => own.deployment.redis.bitcount(name)))).reduce(
      (sum, bits) => sum + bits,
      0,
    );
  };
  await until(async () => expect([await bitsOn('2026-04-01'), await bitsOn('2026-04-02')]).toEqual([3000, 2400]));
});

test('a restart that loses nothing needs no rebuild', async () => {
  const { replica, program, ann } = await returningMember();
  const generations = async () =>
    (await replica.app.get(Shards).openAll(await rebuilt(replica, program))).map(({ generation }) => generation);
  const before = await generations();
  await own.redis.kill();
  await own.redis.start();
  await freshly(ann);
  expect(await generations()).toEqual(before);
});

test('a failover loses the entry after the cursor, and the next entry takes its number', async () => {
  const { replica, program, ann } = await returningMember();
  const other = await own.deployment.start();
  const failOver = backUp(own.redis);
  const resumeHere = stopOutbox(replica);
  const resumeThere = stopOutbox(other);
  expect((await ann.checkIn()).status).toBe(201);
  await failOver();

  resumeThere();
  const there = other.api.program(program.id);
  await until(async () =>
    expect((await there.checkInAll(users(200))).filter(({ status }) => status === 'queued')).toEqual([]),
  );
  await journalsEmptied(other);
  resumeHere();
  await journalsEmptied(replica);
  expect(await freshly(ann)).toMatchObject({ streak: { current: 2 }, points: 30 });
  expect(await ann.ledgerSum()).toBe(30);
});

test.each([
  ['a check-in', (ann) => ann.checkIn(), { streak: { current: 2 }, points: 30 }],
  ['a spend', (ann) => ann.request('points', { amount: -10, reason: 'shop' }), { points: 0 }],
])(
  'an old backup from before %s is not believed, also by a process that never saw the newer data',
  async (_, change, expected) => {
    const { replica, program, ann } = await returningMember();
    const restore = backUp(own.redis);
    await change(ann);
    await replica.stop();
    await restore();
    const again = (await own.deployment.start()).api.program(program.id).user('ann');
    expect(await again.get()).toMatchObject(expected);
    expect((await again.request('points', { amount: -expected.points - 1, reason: 'shop' })).body.code).toBe(
      'insufficient_points',
    );
  },
);

test('a backup from between a purchase and its write-back is mended from MySQL', async () => {
  const { replica, ann } = await returningMember();
  const hold = holdAt(replica.app.get(FenceRepository), 'unfence');
  const spent = ann.request('points', { amount: -4, reason: 'shop' });
  await hold.reached;
  const restore = backUp(own.redis);
  hold.release();
  await spent;
  await restore();
  expect((await freshly(ann)).points).toBe(6);
});

test('FLUSHALL between load and commit does not restart a streak', async () => {
  const { replica, ann } = await returningMember();
  const hold = holdAt(replica.app.get(RecordRepository), 'commit');
  const answer = ann.checkIn();
  await hold.reached;
  await wipe();
  hold.release();
  expect((await answer).body).toMatchObject({ status: 'checked_in', member: { streak: { current: 2 }, points: 30 } });
});

test.each([
  ['a check-in', (ann) => ann.checkIn(), { totalDays: 2, points: 30 }],
  ['a spend', (ann) => ann.request('points', { amount: -3, reason: 'shop' }), { totalDays: 1, points: 7 }],
  ['an erasure', (ann) => ann.send('DELETE', ''), { totalDays: 0, points: 0 }],
])('a rebuild that read a member before %s does not write over it', async (_, change, expected) => {
  const { replica, program, ann } = await returningMember();
  const hold = holdAt(replica.app.get(Installer), 'install');
  await wipe();
  await hold.reached;
  expect((await change(ann)).status).toBeLessThan(300);
  hold.release();
  await rebuilt(replica, program);
  expect(await ann.get()).toMatchObject(expected);
});

test('while a rebuild is stuck, members are served from MySQL and strangers start at 1', async () => {
  const { replica, program, ann } = await returningMember();
  const hold = holdAt(replica.app.get(MemberRepository), 'page');
  await wipe();
  await hold.reached;
  expect((await ann.checkIn()).body.member.streak.current).toBe(2);
  expect((await program.user('new').checkIn()).body.member.streak.current).toBe(1);
  hold.release();
});

test('a late check-in that lands between the check of a month and its drop is kept', async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ ...SETTINGS, clock: '2026-04-28T12:00:00Z' });
  const ann = program.user('ann');
  await ann.checkIn();
  const hold = holdAt(replica.app.get(BulkRecordRepository), 'shorten');
  await program.setClock('2026-05-02');
  const job = program.runJob('archive');
  await hold.reached;
  expect((await ann.checkIn({ at: '2026-04-29T12:00:00Z' })).status).toBe(201);
  hold.release();
  await job;
  expect((await ann.states('2026-04')).slice(-3)).toEqual(['checked', 'checked', 'missed']);
  expect([(await ann.get()).points, await ann.ledgerSum()]).toEqual([30, 30]);
});

test('a replica that is two seconds behind checks in a day that another has settled', async () => {
  const [ahead, behind] = [new TestClock('2026-04-01T12:00:00Z'), new TestClock('2026-04-02T23:59:59Z')];
  const here = (await own.deployment.start({ clock: ahead })).api.program('daily').user('ann');
  await here.checkIn();
  ahead.set('2026-04-03T00:00:01Z');
  expect((await here.request('points', { amount: 5, reason: 'gift' })).body.member.streak.current).toBe(0);
  const there = (await own.deployment.start({ clock: behind })).api.program('daily').user('ann');
  expect((await there.checkIn()).body).toMatchObject({ day: '2026-04-02', reward: { points: 2 } });
  expect((await here.checkIn()).body).toMatchObject({ day: '2026-04-03', member: { streak: { current: 3 } } });
});

test('a milestone that an undo fell below does not pay again after Redis is wiped', async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({
    ...SETTINGS,
    rewards: { cycle: [1], milestones: [{ streak: 2, points: 100 }] },
  });
  await program.checkInDaily(['ann'], '2026-04-01', '2026-04-02');
  await program.user('ann').send('DELETE', '/check-ins/2026-04-02');
  await wipe();
  await journalsEmptied(replica);
  expect((await program.user('ann').get()).streak.longest).toBe(1);
  expect(await program.checkInDaily(['ann'], '2026-04-05', '2026-04-07')).toEqual([1, 1, 1]);
});
