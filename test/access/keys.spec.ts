import { KeyRepository, Keys } from '@daymark/access';
import { until } from '../support/api';
import { Deployment, useService } from '../support/deployment';
import { startMysql } from '../support/stores';

const MEMBER = '/v1/programs/daily/users/a';
const UNKNOWN_KEY = `dmk_${'0'.repeat(64)}`;
const service = useService({ env: { DAYMARK_FAILED_SIGN_INS_PER_MINUTE: '10000' } });
const createKey = (body) => service.api.ok('POST', '/v1/keys', body);
const statusWith = async (key, api = service.api) => (await api.as(key).send('GET', MEMBER)).status;

test('a key is shown once, and stored only as a hash', async () => {
  const { key, ...shown } = await createKey({ name: '商城 backend', access: 'read', programs: ['daily'] });
  expect(shown).toMatchObject({ name: '商城 backend', access: 'read', programs: ['daily'] });
  expect((await service.api.ok('GET', '/v1/keys')).items).toEqual([shown]);
  expect(JSON.stringify(await service.deployment.query('SELECT * FROM server_key'))).not.toContain(key.slice(4));
});

test('the list comes in pages', async () => {
  for (const name of ['b', 'C', 'a']) await createKey({ name });
  const first = await service.api.ok('GET', '/v1/keys?limit=2');
  const second = await service.api.ok('GET', `/v1/keys?limit=1&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(['a', 'b', 'C']);
});

test.each([
  [{}, 'name'],
  [{ name: 'Admin' }, 'name'],
  [{ name: 'admin ' }, 'name'],
  [{ name: 'shop (user token)' }, 'name'],
  [{ name: 'x', access: 'admin' }, 'access'],
  [{ name: 'x', programs: [] }, 'programs'],
  [{ name: 'x', programs: ['Daily'] }, 'programs[0]'],
])('%j is refused by name', async (body, field) => {
  expect(await service.api.send('POST', '/v1/keys', body)).toMatchObject({
    status: 400,
    body: { errors: [{ field }] },
  });
});

test('a name is taken until its key is revoked, and its next key revives no token', async () => {
  const { id, key } = await createKey({ name: 'shop' });
  const { token } = await service.api.as(key).ok('POST', `${MEMBER}/tokens`);
  expect((await service.api.send('POST', '/v1/keys', { name: 'Shop' })).body.code).toBe('key_name_taken');
  await service.api.ok('DELETE', `/v1/keys/${id}`);
  expect((await service.api.send('DELETE', `/v1/keys/${id}`)).body.code).toBe('key_not_found');
  const next = await createKey({ name: 'shop' });
  expect([await statusWith(next.key), await statusWith(key), await statusWith(token)]).toEqual([200, 401, 401]);
});

test('a new key and its tokens work at once on every replica, and stop when it is revoked', async () => {
  const other = await service.deployment.start();
  const first = await createKey({ name: 'first' });
  expect(await statusWith(first.key, other.api)).toBe(200);
  const { id, key } = await createKey({ name: 'second' });
  const { token } = await service.api.as(key).ok('POST', `${MEMBER}/tokens`);
  expect([await statusWith(token, other.api), await statusWith(token)]).toEqual([200, 200]);

  await service.api.ok('DELETE', `/v1/keys/${id}`);
  expect([await statusWith(key), await statusWith(token)]).toEqual([401, 401]);
  await until(async () => expect(await statusWith(token, other.api)).toBe(401));
  expect([await statusWith(key, other.api), await statusWith(first.key, other.api)]).toEqual([401, 200]);
  await other.stop();
});

test('unknown keys share queries that keep a gap, and malformed ones cause none', async () => {
  const catchUps = jest.spyOn(service.app.get(Keys), 'catchUp');
  expect([await statusWith('dmk_short'), await statusWith(`a.b.${'c'.repeat(43)}`)]).toEqual([401, 401]);
  expect(catchUps).not.toHaveBeenCalled();

  const queries = jest.spyOn(service.app.get(KeyRepository), 'ids');
  const startedAt = performance.now();
  for (let round = 0; round < 10; round++) {
    const statuses = await Promise.all(Array.from({ length: 20 }, () => statusWith(UNKNOWN_KEY)));
    expect(new Set(statuses)).toEqual(new Set([401]));
  }
  const elapsedMs = performance.now() - startedAt;
  expect(queries.mock.calls.length).toBeLessThanOrEqual(elapsedMs / 45 + elapsedMs / 400 + 2);
});

test('while MySQL is away, keys and tokens work, and a key that may be new gets 503', async () => {
  const mysql = await startMysql();
  const deployment = await Deployment.create({ DATABASE_URL: mysql.url });
  try {
    const { api } = await deployment.start();
    const member = (await api.createProgram()).user('a');
    const { key } = await api.ok('POST', '/v1/keys', { name: 'shop' });
    await member.checkIn();
    mysql.freeze();
    const { token } = await api.as(key).ok('POST', `${member.path}/tokens`);
    expect((await api.as(token).send('POST', `${member.path}/check-ins`)).status).toBe(200);
    expect(await statusWith(UNKNOWN_KEY, api)).toBe(503);
  } finally {
    mysql.thaw();
    await deployment.stop();
    await mysql.stop();
  }
});
