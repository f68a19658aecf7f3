import { createClient } from '@daymark/client';
import { logRefusal } from '@daymark/http';
import { CheckInService } from '../../libs/sign/src/check-in.service';
import { ADMIN_KEY, until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const MEMBER = '/v1/programs/daily/users/ann';
const UUID = /^[\da-f-]{36}$/;

const send = (id, method, path, body?) => service.api.send(method, path, body, { 'x-request-id': id });
const linesOf = (id) => [...service.notes, ...service.logs].filter((line) => line.startsWith(`Request ${id}: `));

test.each([
  ['POST', `${MEMBER}/check-ins`, 201, undefined],
  ['GET', MEMBER, 200, undefined],
  ['GET', '/v1/programs/daily/export', 200, undefined],
  ['GET', '/health/live', 200, undefined],
  ['POST', '/v1/programs/no/users/ann/check-ins', 404, '/v1/programs/:program/users/:userId/check-ins got 404'],
  ['GET', `${MEMBER}/ledger?limit=0`, 400, '/v1/programs/:program/users/:userId/ledger got 400 invalid_request'],
  ['GET', '/v1/nothing', 404, '(no route) got 404 not_found'],
  ['GET', '/v1/programs/%ff', 400, '(no route) got 400 invalid_request'],
])('%s %s returns the id, and logs it if it is refused', async (method, path, status, line) => {
  const id = `Root=${method};${path}`;
  const answer = await send(id, method, path);
  expect([answer.status, answer.headers.get('x-request-id')]).toEqual([status, id]);
  expect(linesOf(id)).toEqual(line ? [expect.stringContaining(`${method} ${line}`)] : []);
});

test.each(['', 'two words', 'é', 'x'.repeat(129)])('the id "%s" is replaced', async (id) => {
  const answer = await send(id, 'GET', MEMBER);
  expect([answer.status, answer.headers.get('x-request-id')]).toEqual([200, expect.stringMatching(UUID)]);
});

test("a batch's refusals and a failure are logged with the id", async () => {
  await send('batch', 'POST', '/v1/programs/daily/check-ins', { items: [{}, {}, { userId: 'bob' }] });
  expect(linesOf('batch')).toEqual([expect.stringContaining('had 2 items refused: invalid_request')]);
  jest.spyOn(service.app.get(CheckInService), 'checkIn').mockRejectedValueOnce(new Error('a bug'));
  expect((await send('failure', 'POST', `${MEMBER}/check-ins`)).status).toBe(500);
  expect(linesOf('failure')).toEqual([expect.stringContaining('failed: a bug')]);
});

test("the client's error has the id", async () => {
  const input = { program: 'none', userId: 'ann' };
  const clientWith = (key) => createClient({ url: service.api.url, key });
  const { requestId } = await clientWith('wrong')
    .checkIn(input)
    .catch((error) => error);
  expect(linesOf(requestId)).toEqual([expect.stringContaining('got 401 unauthorized')]);
  await expect(clientWith(ADMIN_KEY).checkIn(input, { requestId: 'mine' })).rejects.toMatchObject({
    requestId: 'mine',
  });
});

test('a flood of refusals is counted, not logged line by line', async () => {
  const request = { id: 'flood', method: 'GET', routeOptions: {} };
  for (let i = 0; i < 1000; i++) logRefusal(request as never, 'got 401');
  expect(linesOf('flood').length).toBeLessThanOrEqual(200);
  await until(() =>
    expect(service.notes).toContain(`${1000 - linesOf('flood').length} more refusals in that second are left out`),
  );
});
