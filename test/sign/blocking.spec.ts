import { until } from '../support/api';
import { damageable, users } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();
const BOARDS = ['streak', 'week', 'month', 'total'];
const outcomeOf = ({ status, body }) => body.code ?? status;
const block = (user, body = { reason: 'A script' }) => user.send('PUT', '/block', body);
const unblock = (user) => user.send('DELETE', '/block');

async function sandbox(settings = {}) {
  return service.api.createProgram({ clock: '2026-03-01T12:00:00Z', rewards: { cycle: [10] }, ...settings });
}

async function asToken(user) {
  const { token } = (await user.send('POST', '/tokens', {})).body;
  return service.api.as(token).program(user.program.id).user('ann');
}

test('a blocked member earns, buys and spends nothing, while reads and staff go on', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-03-01', '2026-03-01');
  await program.checkInDaily(['ann'], '2026-03-05', '2026-03-05');
  await ann.request('points', { amount: 500, reason: 'gift' });
  const order = () => ann.request('points', { amount: -5, reason: 'order' }, 'order-1');
  const [{ body: ordered }, own] = [await order(), await asToken(ann)];
  expect((await block(ann)).status).toBe(204);

  const refused = await Promise.all([
    ann.checkIn(),
    own.checkIn(),
    ann.checkIn({ at: '2026-03-04T12:00:00Z' }),
    own.request('freezes'),
    ...['points', 'card', 'external'].map((payWith) => ann.request('make-ups', { day: '2026-03-04', payWith })),
    ann.request('points', { amount: -1, reason: 'order' }),
  ]);
  expect(refused.map(({ status, body }) => [status, body.code])).toEqual(Array(8).fill([403, 'member_blocked']));
  expect(await program.checkInAll(['ann', 'bob'])).toMatchObject([
    { status: 'refused', code: 'member_blocked' },
    { status: 'checked_in' },
  ]);
  expect(await order()).toMatchObject({ status: 201, body: { entry: ordered.entry, member: { blocked: true } } });
  expect(await own.get()).toMatchObject({ blocked: true, points: 515, totalDays: 2 });

  const allowed = [
    await ann.request('points', { amount: 1, reason: 'gift' }),
    await ann.request('freezes', { free: true }),
    await ann.request('make-up-cards', { count: 1 }),
    await ann.request('make-ups', { day: '2026-03-04', free: true }),
    await ann.request('excuses', { from: '2026-03-02', to: '2026-03-03', reason: 'ill' }),
    await ann.send('DELETE', '/check-ins/2026-03-05'),
    await unblock(ann),
  ];
  expect(allowed.map(outcomeOf)).toEqual([201, 201, 201, 201, 201, 204, 204]);
  expect(await own.checkIn()).toMatchObject({ status: 201, body: { member: { blocked: false, totalDays: 3 } } });
});

test('the ledger tells staff who and why, once, also for a user who was no member', async () => {
  const ann = (await sandbox()).user('ann');
  const answers = [
    await unblock(ann),
    await block(ann, {}),
    await block(ann, { reason: 'A script', note: 'Ticket 7' }),
    await block(ann, { reason: 'Again' }),
    await ann.checkIn(),
    await unblock(ann),
    await unblock(ann),
  ];
  expect(answers.map(outcomeOf)).toEqual([204, 'invalid_request', 204, 204, 'member_blocked', 204, 204]);
  const entries = [
    { kind: 'unblock', points: 0, by: 'admin' },
    { kind: 'block', points: 0, by: 'admin', at: '2026-03-01T12:00:00.000Z', reason: 'A script', note: 'Ticket 7' },
  ];
  expect(await ann.ledger()).toMatchObject(entries);
  expect((await ann.get('/export')).ledger).toMatchObject(entries);
  const seen = await (await asToken(ann)).ledger();
  expect(seen.map(({ kind }) => kind)).toEqual(['unblock', 'block']);
  expect(JSON.stringify(seen)).not.toMatch(/script|Ticket/);
});

test('the audit log has each block and unblock once', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await ann.checkIn();
  await block(ann);
  await program.setClock('2026-03-09');
  for (const request of [block, unblock, unblock]) await request(ann);
  const { items } = await service.api.ok('GET', `/v1/audit?program=${program.id}`);
  expect(items.filter(({ userId }) => userId === 'ann')).toMatchObject([
    { action: 'member.unblocked', by: 'admin' },
    { action: 'member.blocked', by: 'admin', reason: 'A script' },
  ]);
});

test('no board has a blocked member until the block is lifted, however the stores are mended', async () => {
  const { program, sql, deleteValue } = await damageable(service, { endsOn: '2026-01-31' });
  // More than a list holds, so that a scan which took them would find nobody else.
  const bots = users(201);
  await program.checkInDaily(bots, '2026-01-30', '2026-01-30');
  await program.checkInDaily([...bots, 'ann'], '2026-01-31', '2026-01-31');
  await program.setClock('2026-02-05');
  await program.runJob('archive');
  await Promise.all(bots.map((id) => block(program.user(id))));
  const dropLists = async () => service.deployment.redis.del('none', ...(await service.deployment.keys('*:top:*')));
  let second = 10;
  async function expectBoards(items) {
    // A move of the clock ends the boards' caches.
    await program.setClock(`2026-02-05T12:00:${second++}Z`);
    for (const board of BOARDS) {
      expect((await program.get(`/leaderboards/${board}`)).items).toEqual(items);
      expect((await program.get(`/leaderboards/${board}?user=ann&user=user-0&user=user-1`)).items).toEqual(items);
      expect((await program.get(`/leaderboards/${board}/users/ann`)).rank).toBe(items.length);
      expect(await program.get(`/leaderboards/${board}/users/user-1`)).toEqual({ rank: null, value: 0 });
    }
    expect((await program.runJob('verify')).findings).toEqual([]);
  }

  const alone = [{ rank: 1, userId: 'ann', value: 1 }];
  await expectBoards(alone);
  await dropLists();
  await expectBoards(alone);
  await sql("DELETE FROM member WHERE MINE AND user_id = 'user-1'");
  await deleteValue('user-1');
  await sql('DELETE FROM board_count WHERE MINE');
  await program.runJob('repair');
  await program.runJob('rebuild');
  await expectBoards(alone);

  await program.user('user-2').send('DELETE', '');
  expect(await program.user('user-2').get()).toMatchObject({ blocked: false, totalDays: 0 });
  await unblock(program.user('user-0'));
  await expectBoards([
    { rank: 1, userId: 'user-0', value: 2 },
    { rank: 2, userId: 'ann', value: 1 },
  ]);
  expect(service.logs.join()).not.toContain('board_count');
});

test('a reminder waits until the block is lifted', async () => {
  const program = await sandbox({ remindAt: '20:00' });
  const reminded = async () =>
    (await program.get('/events')).items.filter(({ type }) => type === 'streak.at_risk').map(({ userId }) => userId);
  await program.checkInAll(['ann', 'bob']);
  await block(program.user('ann'));
  await program.setClock('2026-03-02T21:00:00Z');
  await until(async () => expect(await reminded()).toEqual(['bob']), 20_000);
  await unblock(program.user('ann'));
  await until(async () => expect(await reminded()).toEqual(['bob', 'ann']), 20_000);
});

test("an export carries blocks into another program, but not over staff's word there", async () => {
  const [source, copy] = [await sandbox(), await sandbox()];
  await source.checkInAll(['ann', 'bob']);
  await Promise.all(['ann', 'stranger'].map((id) => block(source.user(id))));
  const file = await source.get('/export?contents=balances');
  const blocked = () => Promise.all(['ann', 'bob', 'stranger'].map(async (id) => (await copy.user(id).get()).blocked));
  expect((await copy.import(file)).result.imported).toBe(3);
  expect(await blocked()).toEqual([true, false, true]);

  await unblock(copy.user('ann'));
  await block(copy.user('bob'));
  expect((await copy.import(file)).result.imported).toBe(0);
  expect(await blocked()).toEqual([false, true, true]);
  // In another system's file, the word may mean points on hold.
  expect((await copy.import('user_id,points,blocked\ncat,50,20')).result.ignoredColumns).toEqual(['blocked']);
});
