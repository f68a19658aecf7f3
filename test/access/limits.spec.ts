import { Limits } from '../../libs/access/src/limits/limits';
import { useService } from '../support/deployment';

const ORIGIN = 'https://app.example.com';
const service = useService({
  env: {
    DAYMARK_USER_REQUESTS_PER_MINUTE: '2',
    DAYMARK_FAILED_SIGN_INS_PER_MINUTE: '2',
    DAYMARK_TRUSTED_PROXIES: '127.0.0.1',
    DAYMARK_CORS_ORIGINS: ORIGIN,
  },
});

const mint = async (member) => (await member.send('POST', '/tokens')).body.token;
const read = (key, headers = {}, path = '/v1/programs/daily', api = service.api) =>
  api.as(key).send('GET', path, undefined, headers);
const from = (address) => ({ 'x-forwarded-for': address });

async function statusesFrom(addresses, key = 'wrong', api = service.api) {
  const statuses = [];
  for (const address of addresses) statuses.push((await read(key, from(address), undefined, api)).status);
  return statuses;
}

describe('rate limits', () => {
  test("a user's tokens share one limit, which spares other users, other programs and keys", async () => {
    const program = await service.api.createProgram({ clock: '2026-01-01T00:00:00Z' });
    const member = program.user('a');
    const token = await mint(member);
    for (let i = 0; i < 2; i++) expect((await read(token, {}, member.path)).status).toBe(200);
    await program.setClock('2026-01-01T00:30:00Z');
    const refusal = await read(await mint(member), {}, member.path);
    expect(refusal).toMatchObject({ status: 429, body: { code: 'rate_limited' } });
    expect(refusal.headers.get('retry-after')).toMatch(/^[1-3]?\d$/);

    for (const other of [program.user('b'), service.api.program('daily').user('a')]) {
      expect((await read(await mint(other), {}, other.path)).status).toBe(200);
    }
    expect((await member.checkIn()).status).toBe(201);
  });

  test('failed sign-ins are limited for each address, and IPv6 for each /64', async () => {
    const ipv4 = ['192.0.2.1', '::ffff:192.0.2.1', '192.0.2.1', '192.0.2.2'];
    const ipv6 = ['2001:db8:0:1::1', '2001:DB8:0:1:f::2', '2001:db8:0:1::3', '2001:db8:0:2::1'];
    expect(await statusesFrom(ipv4)).toEqual([401, 401, 429, 401]);
    expect(await statusesFrom(ipv6)).toEqual([401, 401, 429, 401]);
    expect(await statusesFrom(['not', 'an', 'address'])).toEqual([401, 401, 429]);
  });

  test('every address can be a trusted proxy', async () => {
    const { app } = await service.deployment.start({ env: { DAYMARK_TRUSTED_PROXIES: '0.0.0.0/0, ::/0' } });
    const counted = jest.spyOn(app.get(Limits), 'countFailedSignIn');
    const headers = {
      authorization: 'Bearer wrong',
      'x-forwarded-for': '192.0.2.1, fd00::1, 2001:db8::1, 203.0.113.1',
    };
    await app.inject({ url: '/v1/keys', headers });
    expect(counted.mock.calls).toEqual([['192.0.2.1']]);
  });

  test('a forwarded address is believed only from a trusted proxy', async () => {
    const { api } = await service.deployment.start({ env: { DAYMARK_TRUSTED_PROXIES: '' } });
    expect(await statusesFrom(['192.0.2.1', '192.0.2.2', '192.0.2.3'], 'wrong', api)).toEqual([401, 401, 429]);
  });

  test('valid credentials pass from an address that is over the limit, even ones not seen before', async () => {
    const other = await service.deployment.start();
    expect(await statusesFrom(Array(3).fill('192.0.2.3'))).toEqual([401, 401, 429]);
    const { key } = await other.api.ok('POST', '/v1/keys', { name: 'new' });
    const token = await mint(other.api.program('daily').user('c'));
    for (const valid of [key, token, service.api.key]) expect(await statusesFrom(['192.0.2.3'], valid)).toEqual([200]);
  });

  test('no header and an expired token are not failures', async () => {
    const program = await service.api.createProgram({ clock: '2026-01-01T00:00:00Z' });
    const expired = await mint(program.user('a'));
    await program.setClock('2026-01-02');
    for (const key of [null, expired]) {
      expect(await statusesFrom(Array(3).fill('192.0.2.4'), key)).toEqual([401, 401, 401]);
    }
    expect(await statusesFrom(Array(3).fill('192.0.2.4'))).toEqual([401, 401, 429]);
  });
});

describe('CORS', () => {
  const preflight = (api, origin) =>
    api.as(null).send('OPTIONS', '/v1/programs/daily/users/a/time-zone', undefined, {
      origin,
      'access-control-request-method': 'PUT',
    });
  const allowedOrigin = async (answer) => (await answer).headers.get('access-control-allow-origin');

  test('a preflight needs no credential', async () => {
    const { status, headers } = await preflight(service.api, ORIGIN);
    expect(status).toBe(204);
    expect(Object.fromEntries(headers)).toMatchObject({
      'access-control-allow-origin': ORIGIN,
      'access-control-allow-methods': 'GET, HEAD, POST, PUT, DELETE',
      'access-control-allow-headers': 'Authorization, Content-Type, Idempotency-Key, X-Request-Id',
    });
  });

  test('a page can read refusals and their Retry-After', async () => {
    const headers = { origin: ORIGIN, ...from('192.0.2.5') };
    for (const [key, status] of [
      [service.api.key, 200],
      ['wrong', 401],
      ['wrong', 401],
      ['wrong', 429],
    ]) {
      const answer = await read(key, headers);
      expect([answer.status, await allowedOrigin(answer)]).toEqual([status, ORIGIN]);
      expect(answer.headers.get('access-control-expose-headers')).toBe('Retry-After, X-Request-Id, Date');
    }
  });

  test('other origins are not allowed', async () => {
    expect(await allowedOrigin(preflight(service.api, `${ORIGIN}.example.org`))).toBeNull();
    expect(await allowedOrigin(read(service.api.key, { origin: 'null' }))).toBeNull();
  });

  test.each([
    ['', 404, null],
    ['*', 204, '*'],
  ])('with the origins %j, a preflight gets %i', async (origins, status, allowed) => {
    const { api } = await service.deployment.start({ env: { DAYMARK_CORS_ORIGINS: origins } });
    const answer = await preflight(api, ORIGIN);
    expect([answer.status, await allowedOrigin(answer)]).toEqual([status, allowed]);
  });
});
