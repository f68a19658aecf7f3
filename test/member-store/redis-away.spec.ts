import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OutageWatch } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { until } from '../support/api';
import { freshly, journalFiles, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const SETTINGS = { clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10, 20, 30, 40] } };
const statusOf = async (answer) => (await answer).status;

/** A member who checked in on 1 April, in a sandbox that stands at 2 April. */
async function returningMember(replica) {
  const program = await replica.api.createProgram(SETTINGS);
  await program.user('ann').checkIn();
  await program.setClock('2026-04-02');
  await journalsEmptied(replica);
  return program.user('ann');
}

const setMaxMemory = (bytes) => own.deployment.redis.config('SET', 'maxmemory', bytes);

test.each([
  ['killed', () => own.redis.kill(), () => own.redis.start()],
  ['frozen', () => own.redis.freeze(), () => own.redis.thaw()],
  ['out of memory', () => setMaxMemory(1), () => setMaxMemory(0)],
])('while Redis is %s, a check-in is queued, and then pays the outage multiplier once', async (_, fail, mend) => {
  const replicas = [await own.deployment.start(), await own.deployment.start()];
  const ann = await returningMember(replicas[0]);
  const elsewhere = replicas[1].api.program(ann.program.id).user('ann');
  await until(async () => expect((await elsewhere.get()).today).toBe('2026-04-02'));
  await fail();
  for (const answer of await Promise.all([ann.checkIn(), ann.checkIn(), elsewhere.checkIn()])) {
    expect([answer.status, answer.body]).toEqual([202, { status: 'queued', at: '2026-04-02T12:00:00.000Z' }]);
  }
  expect(await statusOf(replicas[0].api.send('GET', '/health/ready'))).toBe(200);
  expect(await ann.get()).toMatchObject({ streak: { current: 1 }, points: 10 });

  await mend();
  await journalsEmptied(...replicas);
  expect(await freshly(ann)).toMatchObject({ checkedInToday: true, streak: { current: 2 }, points: 50 });
  expect((await ann.ledger()).map(({ kind, points }) => `${kind} ${points}`)).toEqual([
    'outage 20',
    'daily 20',
    'daily 10',
  ]);
});

test('an outage of many days breaks no streak, in stale reads or afterwards', async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ ...SETTINGS, lateDays: 1 });
  await program.checkInAll(['lapsed']);
  await program.checkInDaily(['ann'], '2026-04-02', '2026-04-03');
  await journalsEmptied(replica);
  const stored = await replica.app.get(Programs).get(program.id);
  await until(() => expect(replica.app.get(OutageWatch).lastAnswerAt(stored)).toBe(stored.now()));
  await own.redis.kill();

  const ann = program.user('ann');
  for (const day of ['04', '05', '06', '07']) {
    await program.setClock(`2026-04-${day}`);
    expect(await statusOf(ann.checkIn())).toBe(202);
  }
  expect(await ann.get()).toMatchObject({ stale: true, streak: { current: 2 } });
  expect(await program.user('lapsed').get()).toMatchObject({ stale: true, streak: { current: 0 } });
  expect(await ann.get('/check-ins/2026-04-05')).toMatchObject({ stale: true, state: 'open' });
  for (const path of ['/calendar/2026-04', '/cycle', '/ledger', '/trend?from=2026-04&to=2026-04'])
    expect((await ann.get(path)).stale).toBe(true);
  expect((await ann.request('freezes')).body.code).toBe('unavailable');
  expect((await ann.checkIn({ at: '2026-05-01T00:00:00Z' })).body.code).toBe('in_the_future');
  expect((await ann.checkIn({ at: '2026-04-01T00:00:00Z' })).body.code).toBe('too_late');

  await own.redis.start();
  await journalsEmptied(replica);
  expect(await freshly(ann)).toMatchObject({ streak: { current: 6 }, points: 30 + 2 * (30 + 40 + 10 + 20) });
});

test('a check-in that had reached Redis before the outage earns no extra', async () => {
  const replica = await own.deployment.start();
  const ann = await returningMember(replica);
  await ann.checkIn();
  await own.redis.kill();
  expect(await statusOf(ann.checkIn())).toBe(202);
  await own.redis.start();
  await journalsEmptied(replica);
  expect((await freshly(ann)).points).toBe(30);
});

test('the journal of a killed process is replayed by the next, which starts without Redis and past a torn line', async () => {
  const first = await own.deployment.spawn();
  const ann = await returningMember(first);
  await own.redis.kill();
  expect(await statusOf(ann.checkIn({ timeZone: 'Europe/Paris', multiplier: 1.5 }))).toBe(202);
  await first.kill();
  appendFileSync(journalFiles(first.dataDir).at(-1), '[2,"bob",17751');

  const next = await own.deployment.spawn({ dataDir: first.dataDir });
  const program = next.api.program(ann.program.id);
  await program.setClock('2026-06-01');
  expect(await statusOf(program.user('cat').checkIn())).toBe(202);
  await own.redis.start();
  await journalsEmptied(next);
  expect(await freshly(program.user('ann'))).toMatchObject({
    timeZone: 'Europe/Paris',
    totalDays: 2,
    streak: { longest: 2 },
    points: 70,
  });
  expect([(await program.user('bob').get()).totalDays, (await program.user('cat').get()).totalDays]).toEqual([0, 1]);
});

test('a replay loses to an undo or an erasure that came after it', async () => {
  const [doomed, survivor] = [await own.deployment.spawn(), await own.deployment.start()];
  const { id } = await doomed.api.createProgram(SETTINGS);
  const users = ['undone', 'undone unseen', 'erased', 'kept'];
  await own.redis.kill();
  await doomed.api.program(id).checkInAll(users);
  await doomed.kill();
  await own.redis.start();

  const program = survivor.api.program(id);
  await until(async () => expect(await statusOf(program.user('undone').checkIn())).toBe(200));
  for (const user of users.slice(0, 2))
    expect(await statusOf(program.user(user).send('DELETE', '/check-ins/2026-04-01'))).toBe(204);
  expect(await statusOf(program.user('erased').send('DELETE', ''))).toBe(204);
  await journalsEmptied(await own.deployment.spawn({ dataDir: doomed.dataDir }), survivor);
  expect(await Promise.all(users.map(async (user) => (await program.user(user).get()).totalDays))).toEqual([
    0, 0, 0, 1,
  ]);
  expect(await own.deployment.value("SELECT COUNT(*) FROM member WHERE user_id = 'erased'")).toBe(0);
});

test('a journal that cannot be written refuses what it would have to keep, and recovers by itself', async () => {
  const replica = await own.deployment.start();
  const ann = await returningMember(replica);
  const folder = join(replica.dataDir, 'journal');
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  expect(await statusOf(ann.program.user('bob').checkIn())).toBe(201);

  await own.redis.kill();
  const refusal = await ann.checkIn();
  expect([refusal.status, refusal.body.code, refusal.headers.get('retry-after')]).toEqual([503, 'unavailable', '1']);
  expect(await statusOf(replica.api.send('GET', '/health/ready'))).toBe(503);
  rmSync(folder);
  mkdirSync(folder);
  await until(async () => expect(await statusOf(replica.api.send('GET', '/health/ready'))).toBe(200));
  expect(await statusOf(ann.checkIn())).toBe(202);
});

test("another database's journal is left alone", async () => {
  const first = await own.deployment.start();
  await first.stop();
  const foreign = join(first.dataDir, 'journal', 'v1-another-1.jsonl');
  writeFileSync(foreign, `[1,"ann",${Date.now()},"admin",0,null,null,{}]\n`);
  const replica = await own.deployment.start({ dataDir: dirname(dirname(foreign)) });
  await replica.api.program('daily').user('bob').checkIn();
  await until(() => expect(journalFiles(replica.dataDir)).toEqual([foreign]));
  expect((await replica.api.program('daily').user('ann').get()).totalDays).toBe(0);
});

test('a Redis that would evict is refused at the start, and counts as away later', async () => {
  const setPolicy = (policy) => own.deployment.redis.config('SET', 'maxmemory-policy', policy);
  const replica = await own.deployment.start();
  const ann = await returningMember(replica);
  await setPolicy('allkeys-lru');
  await expect(own.deployment.spawn()).rejects.toThrow(/allkeys-lru.+CONFIG SET maxmemory-policy noeviction/);
  await until(async () => expect((await ann.get()).stale).toBe(true));
  await setMaxMemory(1);
  await until(async () => expect(await own.deployment.keys()).toEqual([]));
  expect(await statusOf(ann.checkIn())).toBe(202);

  await setMaxMemory(0);
  await setPolicy('noeviction');
  await journalsEmptied(replica);
  expect((await freshly(ann)).streak.current).toBe(2);
});

test("at a program's start, a check-in is queued only if it counts in the member's zone", async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ clock: '2026-03-31T23:59:00Z', startsOn: '2026-04-01' });
  const [atHome, inTokyo] = [program.user('ann'), program.user('ken')];
  await inTokyo.send('PUT', '/time-zone', { timeZone: 'Asia/Tokyo' });
  await own.redis.kill();
  expect((await atHome.checkIn()).body.code).toBe('program_closed');
  expect(await statusOf(inTokyo.checkIn())).toBe(202);

  await replica.api.ok('PUT', program.path, { timeZone: 'UTC', startsOn: '2026-04-02' });
  await own.redis.start();
  await journalsEmptied(replica);
  expect([(await freshly(atHome)).totalDays, (await freshly(inTokyo)).totalDays]).toEqual([0, 1]);
});
