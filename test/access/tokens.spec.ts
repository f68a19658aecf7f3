import { useService } from '../support/deployment';

const service = useService();
const CLOCK = '2020-06-02T12:00:00.250Z';

async function signedIn(body?, userId = 'a') {
  const program = await service.api.createProgram({ clock: CLOCK, rewards: { cycle: [100] } });
  const member = program.user(userId);
  const { token, expiresAt } = await service.api.ok('POST', `${member.path}/tokens`, body);
  const send = (method, path = '', fields?) => service.api.as(token).send(method, member.path + path, fields);
  return { program, member, token, expiresAt, send };
}

test("a token lasts an hour on the program's clock", async () => {
  const { program, expiresAt, send } = await signedIn();
  expect(expiresAt).toBe('2020-06-02T13:00:00.250Z');
  await program.setClock('2020-06-02T13:00:00.249Z');
  expect((await send('GET')).status).toBe(200);
  await program.setClock(expiresAt);
  expect(await send('GET')).toMatchObject({ status: 401, body: { detail: 'The token has expired.' } });
});

test.each([{ ttlSeconds: 0 }, { ttlSeconds: 86_401 }, { multiplier: 101 }, { userId: 'b' }])(
  '%j is refused by name',
  async (body) => {
    const answer = await service.api.program('daily').user('a').send('POST', '/tokens', body);
    expect(answer).toMatchObject({ status: 400, body: { errors: [{ field: Object.keys(body)[0] }] } });
  },
);

test("a token's check-ins get its multiplier, and it cannot choose its own or a time", async () => {
  const { send } = await signedIn({ multiplier: 1.15 });
  expect((await send('POST', '/check-ins', { multiplier: 2 })).status).toBe(403);
  expect((await send('POST', '/check-ins', { at: CLOCK })).status).toBe(403);
  expect((await send('POST', '/check-ins')).body.reward.points).toBe(115);
});

test.each([
  ['é', 'e\u0301'],
  ['a', 'A'],
  ['%41', 'A'],
  ['7', '007'],
  ['a/b', 'a'],
])('a token for %j is not one for %j', async (own, other) => {
  const { program, token, send } = await signedIn({}, own);
  expect((await send('GET')).body.userId).toBe(own);
  expect((await service.api.as(token).send('GET', program.user(other).path)).status).toBe(403);
});

test('a token is not told which programs exist', async () => {
  const { token } = await signedIn();
  expect((await service.api.as(token).send('GET', '/v1/programs/none/users/a')).status).toBe(403);
});

test('a token does not pass to a new program with the same id', async () => {
  const { program, send } = await signedIn();
  expect((await send('GET')).status).toBe(200);
  await service.api.ok('DELETE', `${program.path}?confirm=${program.id}`);
  await service.api.ok('PUT', program.path, { timeZone: 'UTC', clock: CLOCK });
  expect((await send('GET')).status).toBe(401);
});

test('a token with changed claims or no signature is refused', async () => {
  const { member, token } = await signedIn({ readOnly: true });
  const [header, payload, signature] = token.split('.');
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const changed = encode({ ...JSON.parse(Buffer.from(payload, 'base64url').toString()), readOnly: false });
  const unsigned = `${encode({ alg: 'none' })}.${payload}.`;
  for (const bad of [`${header}.${changed}.${signature}`, unsigned, unsigned + signature, `${token}=`]) {
    expect((await service.api.as(bad).send('GET', member.path)).status).toBe(401);
  }
});

test("the admin key's tokens work on other replicas, until that key changes", async () => {
  const same = await service.deployment.start();
  const changed = await service.deployment.start({ env: { DAYMARK_ADMIN_KEY: 'another-admin-key-0123456789-0123' } });
  const { member, token } = await signedIn();
  expect((await same.api.as(token).send('GET', member.path)).status).toBe(200);
  expect((await changed.api.as(token).send('GET', member.path)).status).toBe(401);
});

test.each(['read', 'support'])('a key with %s access mints only read-only tokens', async (access) => {
  const { key } = await service.api.ok('POST', '/v1/keys', { name: access, access });
  const member = service.api.as(key).program('daily').user('a');
  expect((await member.send('POST', '/tokens')).status).toBe(403);
  const { token } = (await member.send('POST', '/tokens', { readOnly: true })).body;
  expect((await service.api.as(token).send('GET', member.path)).status).toBe(200);
  expect((await service.api.as(token).send('POST', `${member.path}/check-ins`)).status).toBe(403);
});

test('the ledger names the key that acted, or that minted the token', async () => {
  const program = await service.api.createProgram({ clock: CLOCK });
  const shop = service.api.as((await service.api.ok('POST', '/v1/keys', { name: 'shop' })).key);
  const member = shop.program(program.id).user('a');
  const grant = await member.request('points', { amount: 50, reason: 'welcome' });
  const { token } = (await member.send('POST', '/tokens')).body;
  const purchase = await shop.as(token).program(program.id).user('a').request('freezes');
  const bought = (await member.ledger()).find(({ id }) => id === purchase.body.entry.id);
  expect([grant.body.entry.by, bought.by]).toEqual(['shop', 'shop (user token)']);
});
