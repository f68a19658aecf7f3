import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { ADMIN_KEY } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const CHECK_IN = '/v1/programs/daily/users/a/check-ins';

test.each([
  ['an unknown field', CHECK_IN, { zone: 'UTC' }, 'zone'],
  ['an offset for a zone', CHECK_IN, { timeZone: '+08:00' }, 'timeZone'],
  ['an instant without an offset', CHECK_IN, { at: '2026-01-01T10:00:00' }, 'at'],
  ['an instant on a day that does not exist', CHECK_IN, { at: '2026-02-30T10:00:00Z' }, 'at'],
  ['three decimals', CHECK_IN, { multiplier: 1.005 }, 'multiplier'],
  ['broken JSON', CHECK_IN, '{"at":', 'body'],
  ['bytes that are not UTF-8', CHECK_IN, Buffer.from([0x22, 0xff, 0x22]), 'body'],
  ['a list for a body', CHECK_IN, [], 'body'],
  ['an id of 129 bytes', `/v1/programs/daily/users/${'字'.repeat(43)}/check-ins`, undefined, 'userId'],
  ['an id with an outer space', '/v1/programs/daily/users/a%20/check-ins', undefined, 'userId'],
  ['an id with a line break', '/v1/programs/daily/users/a%0Ab/check-ins', undefined, 'userId'],
  ['a broken escape', '/v1/programs/daily/users/%ff/check-ins', undefined, 'request'],
  ['an id past 2^53', '/v1/programs/daily/reach/a', '{"userIds":[9007199254740993]}', 'userIds[0]'],
  ['half a surrogate pair', '/v1/programs/daily/reach/a', '{"userIds":["\\ud83d"]}', 'userIds[0]'],
  ['items that are no list', '/v1/programs/daily/check-ins', { items: {} }, 'items'],
  ['1,001 items', '/v1/programs/daily/check-ins', { items: Array(1001).fill({ userId: 'a' }) }, 'items'],
])('%s is refused by name', async (_, path, body, field) => {
  const answer = await service.api.send('POST', path, body);
  expect(answer).toMatchObject({ status: 400, body: { status: 400, code: 'invalid_request', errors: [{ field }] } });
  expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
});

test('what is not HTTP gets a problem too', async () => {
  const socket = connect(Number(new URL(service.api.url).port), '127.0.0.1');
  socket.write('hello\r\n\r\n');
  const [head, body] = (await text(socket)).split('\r\n\r\n');
  expect(head).toMatch(/^HTTP\/1.1 400 .*application\/problem\+json/s);
  expect(JSON.parse(body)).toMatchObject({ code: 'invalid_request', errors: [{ field: 'request' }] });
});

test('the general errors have their codes', async () => {
  const codeOf = async (answer) => [(await answer).status, (await answer).body.code];
  const { api } = service;
  expect(await codeOf(api.as(null).send('POST', CHECK_IN))).toEqual([401, 'unauthorized']);
  expect(await codeOf(api.as(`${ADMIN_KEY}x`).send('GET', '/v1/programs/none'))).toEqual([401, 'unauthorized']);
  expect(await codeOf(api.send('GET', '/v1/programs/none/users/a'))).toEqual([404, 'program_not_found']);
  expect(await codeOf(api.send('GET', '/v1/nothing'))).toEqual([404, 'not_found']);
  expect(await codeOf(api.send('POST', CHECK_IN, ' '.repeat(1024 * 1024 + 1)))).toEqual([413, 'too_large']);
  expect(await codeOf(api.send('GET', '/v1/programs/daily/users/a/trend?from=2026-03&to=2026-02'))).toEqual([
    400,
    'invalid_request',
  ]);
});

test.each([{}, { 'content-type': 'application/json' }, { 'content-type': 'application/x-www-form-urlencoded' }])(
  'a body may be empty or JSON with the headers %j',
  async (headers) => {
    const user = (await service.api.createProgram()).user('a');
    expect((await user.send('POST', '/check-ins', undefined, headers)).status).toBe(201);
    const answer = await user.send('POST', '/check-ins', Buffer.from('{"timeZone":"Etc/UTC"}'), headers);
    expect(answer.body.member.timeZone).toBe('Etc/UTC');
  },
);

test('user ids stay what they are in both stores', async () => {
  const ids = ['é', 'e\u0301', 'E', 'e', '007', '7', 'a/b?c#d', '%41', "');--", '"\\', '😀'.repeat(32), '{x}*', 'null'];
  const program = await service.api.createProgram({ clock: '2026-01-05T00:00:00Z' });
  for (const id of ids)
    expect((await program.user(id).checkIn()).body).toMatchObject({ status: 'checked_in', member: { userId: id } });
  await program.setClock('2026-03-01');
  await program.runJob('archive');
  for (const id of ids) expect(await program.user(id).ledger()).toMatchObject([{ day: '2026-01-05', points: 1 }]);
});

test('the API describes itself, without a key and without a CDN', async () => {
  const anyone = service.api.as(null);
  const document = await anyone.ok('GET', '/openapi.json');
  const operation = document.paths['/v1/programs/{program}/users/{userId}/check-ins'].post;
  expect(operation.parameters.map(({ name }) => name)).toEqual(['program', 'userId']);
  expect(Object.keys(operation.responses)).toEqual(expect.arrayContaining(['200', '201', 'default']));
  const references = [...JSON.stringify(document).matchAll(/"#\/components\/schemas\/([^"]+)"/g)].map(
    ([, name]) => name,
  );
  expect(Object.keys(document.components.schemas)).toEqual(expect.arrayContaining(references));

  const links = [...(await anyone.ok('GET', '/docs')).matchAll(/(?:src|href)=["']([^"']+)/g)].map(([, link]) => link);
  expect(links.length).toBeGreaterThan(2);
  for (const link of links) {
    const url = new URL(link, `${anyone.url}/docs`);
    expect(url.origin).toBe(anyone.url);
    await anyone.ok('GET', url.pathname);
  }
});
