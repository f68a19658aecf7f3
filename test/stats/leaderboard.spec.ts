import { Database } from '@daymark/database';
import { Outbox } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { RedisStore } from '@daymark/redis';
import { NEW_MEMBER } from '@daymark/rules';
import { TopLists } from '@daymark/stats';
import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { Subscribers } from '../../libs/member-store/src/subscribers';
import { daysFrom, until } from '../support/api';
import { TestClock, useService } from '../support/deployment';

const BOARDS = ['streak', 'week', 'month', 'total'];
const clock = new TestClock('2026-06-01T12:00:00Z');
const service = useService({ clock });
const sandbox = (now, settings = {}) => service.api.createProgram({ clock: `${now}T00:00:00Z`, ...settings });
const ids = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
const keyOf = (program) => service.app.get(Programs).cached(program.id).key;
const listsOf = (program) => service.deployment.keys(`*:top:{${keyOf(program)}}:*`);
const listed = async (program) =>
  (await Promise.all((await listsOf(program)).map((key) => service.deployment.redis.zrange(key, 0, -1)))).flat();

/** Waits for the outbox. Setting the clock then ends what is cached. */
async function catchUp(program, now?) {
  await service.app.get(Outbox).flushAll();
  await program.setClock(now ?? (await program.get('')).clock);
}

async function rows(program, board) {
  const { items } = await program.get(`/leaderboards/${board}`);
  return items.map(({ rank, userId, value }) => `${rank} ${userId} ${value}`);
}

async function values(program, board) {
  return (await program.get(`/leaderboards/${board}`)).items.map(({ value }) => value);
}

async function refills() {
  const metrics = await service.api.ok('GET', '/metrics');
  return [...metrics.matchAll(/leaderboard_refills_total\{.*\} (\d+)/g)].reduce((sum, [, count]) => sum + +count, 0);
}

test('ties share a rank, and each board has its own values', async () => {
  const program = await sandbox('2026-05-29');
  await program.checkInDaily(['ann', 'gone'], '2026-05-29', '2026-05-31');
  await program.checkInDaily(['ann', 'bo', 'cy'], '2026-06-01', '2026-06-02');
  await program.user('dee').checkIn();
  await until(async () => expect(await rows(program, 'streak')).toEqual(['1 ann 5', '2 bo 2', '2 cy 2', '4 dee 1']));
  expect(await rows(program, 'month')).toEqual(['1 ann 2', '1 bo 2', '1 cy 2', '4 dee 1']);
  expect(await rows(program, 'week')).toEqual(['1 ann 2', '1 bo 2', '1 cy 2', '4 dee 1']);
  expect(await rows(program, 'total')).toEqual(['1 ann 5', '2 gone 3', '3 bo 2', '3 cy 2', '5 dee 1']);
  expect(await program.get('/leaderboards/total/users/cy')).toEqual({ rank: 3, value: 2 });
  expect(await program.get('/leaderboards/streak/users/gone')).toEqual({ rank: null, value: 0 });

  const { next } = await program.get('/leaderboards/streak?limit=2');
  expect(await program.get(`/leaderboards/streak?limit=2&cursor=${next}`)).toMatchObject({
    items: [{ rank: 2, userId: 'cy' }, { rank: 4 }],
    next: null,
  });
  expect(await rows(program, 'streak?user=dee&user=gone&user=cy&user=dee&user=nobody')).toEqual([
    '1 cy 2',
    '2 dee 1',
    'null gone 0',
    'null nobody 0',
  ]);
  expect(await rows(program, 'total?user=gone')).toEqual(['1 gone 3']);
});

test.each([
  ['weekly', 'board'],
  ['streak?limit=101', 'limit'],
  ['streak?user=', 'user'],
  ['streak?friend=a', 'friend'],
  [`streak?user=${ids('x', 501).join('&user=')}`, 'user'],
  ['streak/users/%20a', 'userId'],
])('bad request %# names its field', async (path, field) => {
  const { status, body } = await service.api.send('GET', `/v1/programs/daily/leaderboards/${path}`);
  expect([status, body.errors[0].field]).toEqual([400, expect.stringContaining(field)]);
});

test("a streak leaves at the end of its owner's day, later with a freeze, and with no write", async () => {
  const program = await sandbox('2026-06-01');
  await program.setClock('2026-06-01');
  await program.user('tokyo').checkIn({ timeZone: 'Asia/Tokyo' });
  await program.checkInAll(['utc', 'frozen']);
  await program.user('frozen').request('freezes', { free: true });
  for (const [now, alive] of [
    ['2026-06-02T14:59:59.999Z', ['frozen', 'tokyo', 'utc']],
    ['2026-06-02T15:00:00Z', ['frozen', 'utc']],
    ['2026-06-03T00:00:00Z', ['frozen']],
    ['2026-06-04T00:00:00Z', []],
  ]) {
    await catchUp(program, now);
    expect(await rows(program, 'streak')).toEqual(alive.map((userId) => `1 ${userId} 1`));
  }
});

test('a streak also lapses on a program that follows the real clock', async () => {
  const program = await service.api.createProgram();
  await program.user('ann').checkIn();
  await until(async () => expect(await rows(program, 'streak')).toEqual(['1 ann 1']));
  clock.set('2026-06-03T00:00:00Z');
  await until(async () => expect(await rows(program, 'streak')).toEqual([]));
});

test('a day checked further east begins a new streak when the old one lapses', async () => {
  const program = await sandbox('2026-06-01');
  await program.user('ann').send('PUT', '/time-zone', { timeZone: 'UTC' });
  await program.checkInDaily(['ann'], '2026-06-01', '2026-06-03');
  await program.setClock('2026-06-04T20:00:00Z');
  await program.user('ann').checkIn({ at: '2026-06-04T19:00:00Z', timeZone: 'Asia/Tokyo' });
  await program.user('bo').checkIn({ at: '2026-06-03T19:00:00Z' });
  await catchUp(program);
  expect(await rows(program, 'streak')).toEqual(['1 ann 4', '2 bo 1']);
  await catchUp(program, '2026-06-05');
  expect(await rows(program, 'streak')).toEqual(['1 ann 1']);
});

test('boards stand still after the last day, also once its month is in the history table', async () => {
  const program = await sandbox('2026-06-27', { endsOn: '2026-06-29' });
  await program.checkInDaily(['ann', 'gone'], '2026-06-27', '2026-06-28');
  await program.checkInDaily(['ann'], '2026-06-29', '2026-06-29');
  await catchUp(program, '2027-09-01');
  expect(await rows(program, 'streak')).toEqual(['1 ann 3']);

  await program.runJob('archive');
  await service.deployment.redis.del(await listsOf(program));
  expect(await rows(program, 'streak')).toEqual(['1 ann 3']);
  expect(await rows(program, 'month')).toEqual(['1 ann 3', '2 gone 2']);
  expect(await program.get('/leaderboards/month/users/gone')).toEqual({ rank: 2, value: 2 });
  expect(await rows(program, 'week')).toEqual(['1 ann 1']);
  expect(await rows(program, 'week?user=ann&user=gone')).toEqual(['1 ann 1', 'null gone 0']);
});

test('ordinary days need no refill, and storage does not grow with the members', async () => {
  const program = await sandbox('2026-06-28');
  const storage = async () => [
    (await listed(program)).length,
    await service.deployment.value('SELECT COUNT(*) FROM board_count WHERE program_key = ?', [keyOf(program)]),
  ];
  const before = await refills();
  await program.checkInAll(ids('u', 300));
  await catchUp(program);
  expect(await storage()).toEqual([800, 4]);
  await program.checkInAll(ids('u', 2000));
  await catchUp(program);
  expect(await storage()).toEqual([800, 4]);

  // Fewer come back each day, and never the first on the lists.
  for (const [index, day] of daysFrom('2026-06-29', '2026-07-02').entries()) {
    await catchUp(program, day);
    const back = ids('u', 2000).slice([1000, 1600, 1850, 1950][index]);
    for (const wave of [back.slice(0, 30), back.slice(30)]) {
      const reads = BOARDS.map((board) => rows(program, board));
      await Promise.all([...reads, program.checkInAll(wave)]);
      await catchUp(program);
    }
    for (const board of BOARDS) expect(await rows(program, board)).toHaveLength(100);
  }
  expect(await program.get('/leaderboards/total/users/u0')).toEqual({ rank: 1001, value: 1 });
  expect(await refills()).toBe(before);
  for (const key of await listsOf(program)) expect(await service.deployment.redis.ttl(key)).toBeGreaterThan(0);
});

// Nest has one logger for a process, so this comes before a second replica starts.
test('counts that no scan can meet are reported, and cause one refill', async () => {
  const program = await sandbox('2026-06-01');
  await program.user('ann').checkIn();
  await catchUp(program);
  await service.deployment.query('UPDATE board_count SET members = 2 WHERE program_key = ?', [keyOf(program)]);
  const before = await refills();
  expect(await rows(program, 'total')).toEqual(['1 ann 1']);
  await until(async () => expect(service.logs.join()).toContain('board_count disagrees'));
  expect(await rows(program, 'total')).toEqual(['1 ann 1']);
  expect(await refills()).toBe(before + 1);
});

test('lost lists are refilled once across replicas, for the streaks that lead later too', async () => {
  const program = await sandbox('2026-06-01');
  await program.checkInDaily(ids('old', 250), '2026-06-01', '2026-06-02');
  await program.setClock('2026-06-03');
  await program.checkInAll(ids('new', 4100));
  await catchUp(program);
  await service.deployment.redis.del(await listsOf(program));

  const before = await refills();
  const other = await service.deployment.start();
  const views = [program, other.api.program(program.id)];
  for (const board of BOARDS) {
    for (const top of await Promise.all(views.map((view) => values(view, board))))
      expect(top).toEqual(Array(100).fill(2));
  }
  await other.stop();
  await catchUp(program, '2026-06-04');
  expect(await values(program, 'streak')).toEqual(Array(100).fill(1));
  expect(await refills()).toBe(before + BOARDS.length);
});

test('wrong entries never show, and are put right without a refill', async () => {
  const program = await sandbox('2026-06-01');
  await program.checkInDaily(['ann', 'bo'], '2026-06-01', '2026-06-02');
  await program.user('bo').send('DELETE', '/check-ins/2026-06-02');
  await catchUp(program);
  const before = await refills();
  const total = (await listsOf(program)).find((key) => key.includes(':total:'));
  await service.deployment.redis.zadd(total, 9, 'stranger', 2, 'bo', 1, 'ann');
  expect(await rows(program, 'total')).toEqual(['1 ann 2', '2 bo 1']);
  expect(await service.deployment.redis.zrange(total, 0, -1, 'WITHSCORES')).toEqual(['bo', '1', 'ann', '2']);
  expect(await refills()).toBe(before);
});

test('an erased member leaves the counts and every list, and a dropped program leaves no key', async () => {
  const sandboxed = await sandbox('2026-06-01');
  await sandboxed.checkInDaily(['ann'], '2026-06-01', '2026-06-01');
  await catchUp(sandboxed);
  await sandboxed.checkInDaily(['ann', 'bo'], '2026-06-02', '2026-06-02');
  await catchUp(sandboxed);

  const program = service.app.get(Programs).cached(sandboxed.id);
  const members = service.app.get(MemberRepository);
  const delivery = await service.app.get(Database).transaction(async (sql) => {
    const [{ member: before, userId }] = await members.find(sql, program, ['ann']);
    const erasure = { program, userId, at: program.now(), before, after: NEW_MEMBER, facts: [], isErasure: true };
    const announced = service.app.get(Subscribers).announce([erasure]);
    await members.remove(sql, program, userId);
    await announced.store(sql);
    return announced;
  });
  await delivery.committed();
  expect(await listed(sandboxed)).toEqual(BOARDS.map(() => 'bo'));
  for (const board of BOARDS) expect(await rows(sandboxed, board)).toEqual(['1 bo 1']);

  await service.app.get(TopLists).drop(program.key);
  expect(await service.deployment.keys(`*:top:{${program.key}}*`)).toEqual([]);
});

test('without Redis a board is unavailable, not empty', async () => {
  const program = await sandbox('2026-06-01');
  await program.user('ann').checkIn();
  await catchUp(program);
  const { client } = service.app.get(RedisStore);
  client.disconnect();
  const { status } = await service.api.send('GET', `${program.path}/leaderboards/total`);
  await until(() => client.connect());
  expect(status).toBe(503);
  await until(async () => expect(await rows(program, 'total')).toEqual(['1 ann 1']));
});
