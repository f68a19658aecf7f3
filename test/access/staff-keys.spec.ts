import { randomUUID } from 'node:crypto';
import { TestClock, useService } from '../support/deployment';

const clock = new TestClock('2027-03-10T12:00:00Z');
const service = useService({ clock });
const TOO_LARGE = { status: 403, body: { code: 'grant_too_large' } };
const FORBIDDEN = { status: 403, body: { code: 'forbidden' } };

/** A new program, as a new key sees it. */
async function staff(terms, settings = {}) {
  const { id } = await service.api.createProgram({ rewards: { cycle: [5, { min: 1, max: 10 }] }, ...settings });
  const { key } = await service.api.ok('POST', '/v1/keys', { name: randomUUID(), ...terms });
  const program = service.api.as(key).program(id);
  return {
    program,
    ann: program.user('ann'),
    send: (method, path, body?) => program.api.send(method, program.path + path, body),
  };
}

test.each([
  [{ expiresAt: '2027-03-10T12:00:00Z' }, 'expiresAt'],
  [{ maxGrant: -1 }, 'maxGrant'],
  [{ access: 'read', maxGrant: 5 }, 'maxGrant'],
])('a key with %j is refused by name', async (terms, field) => {
  const answer = await service.api.send('POST', '/v1/keys', { name: 'x', ...terms });
  expect(answer).toMatchObject({ status: 400, body: { errors: [{ field }] } });
});

test('a manage key changes settings, and creates no program', async () => {
  const { program, send } = await staff({ name: 'ops', access: 'manage' });
  expect((await send('PATCH', '', { lateDays: 1 })).status).toBe(200);
  expect((await program.get('/revisions')).items[0].by).toBe('ops');
  expect(await program.import('user,date\nann,2027-03-01\n')).toMatchObject({ state: 'done' });
  expect(await program.api.send('PUT', '/v1/programs/new', { timeZone: 'UTC' })).toMatchObject(FORBIDDEN);
});

test('maxGrant limits a grant, and no spend', async () => {
  const { ann } = await staff({ maxGrant: 20 });
  const points = (amount) => ann.request('points', { amount, reason: 'Sorry' });
  expect(await points(21)).toMatchObject(TOO_LARGE);
  for (const amount of [20, 20, -40]) expect((await points(amount)).status).toBe(201);
});

test('maxGrant limits a multiplier, in a check-in, a batch and a token', async () => {
  const { ann, send } = await staff({ maxGrant: 20 });
  expect(await ann.checkIn({ multiplier: 2.1 })).toMatchObject(TOO_LARGE);
  expect(await ann.send('POST', '/tokens', { multiplier: 2.1 })).toMatchObject(TOO_LARGE);
  const items = [2.1, 2].map((multiplier) => ({ userId: 'bob', multiplier }));
  expect((await send('POST', '/check-ins', { items })).body.items).toMatchObject([
    { code: 'grant_too_large' },
    { reward: { points: 10 } },
  ]);
  expect((await (await staff({ maxGrant: 0 })).ann.checkIn()).body.reward.points).toBe(5);
});

test('maxGrant keeps a manage key from importing, and from raising a reward past it', async () => {
  const milestone = (streak, points) => ({ rewards: { milestones: [{ streak, points }] } });
  const { send } = await staff({ access: 'manage', maxGrant: 20 }, milestone(100, 500));
  expect(await send('POST', '/imports', 'user,points\nann,999\n')).toMatchObject(FORBIDDEN);
  for (const patch of [{ rewards: { cycle: [21] } }, milestone(100, 501), milestone(1, 500)])
    expect(await send('PATCH', '', patch)).toMatchObject(TOO_LARGE);
  expect((await send('PATCH', '', { rewards: { cycle: [20] } })).status).toBe(200);
});

test("a support key with maxGrant gives, and spends nothing of the member's", async () => {
  const { ann } = await staff({ access: 'support', maxGrant: 50 });
  for (const [route, body] of [
    ['points', { amount: 50, reason: 'Sorry' }],
    ['freezes', { free: true }],
    ['make-up-cards', { count: 2 }],
    ['make-ups', { day: '2027-03-09', free: true }],
  ] as const)
    expect((await ann.request(route, body)).status).toBe(201);
  expect(await ann.request('points', { amount: 51, reason: 'Sorry' })).toMatchObject(TOO_LARGE);
  for (const [route, body] of [
    ['points', { amount: -1, reason: 'Order' }],
    ['freezes', {}],
    ['make-ups', { day: '2027-03-08' }],
    ['make-ups', { day: '2027-03-08', payWith: 'card' }],
  ] as const)
    expect(await ann.request(route, body)).toMatchObject(FORBIDDEN);
  expect(await ann.send('POST', '/tokens')).toMatchObject(FORBIDDEN);
  expect(await ann.get()).toMatchObject({ points: 50, freezes: 1, makeUpCards: 2, totalDays: 1 });
});

test("a key and its tokens end at expiresAt, whatever a sandbox's clock says", async () => {
  const expiresAt = '2027-03-10T12:30:00.000Z';
  const { program, ann } = await staff({ expiresAt }, { clock: '2020-01-01T00:00:00Z' });
  expect(await program.api.ok('GET', '/v1/key')).toMatchObject({ expiresAt, maxGrant: null });
  expect((await program.api.program('daily').user('ann').send('POST', '/tokens')).body.expiresAt).toBe(expiresAt);
  const { token } = (await ann.send('POST', '/tokens')).body;
  const statuses = () =>
    Promise.all([program.api.key, token].map(async (key) => (await service.api.as(key).send('GET', ann.path)).status));
  clock.set('2027-03-10T12:29:59.999Z');
  expect(await statuses()).toEqual([200, 200]);
  clock.set(expiresAt);
  expect(await statuses()).toEqual([401, 401]);
});
