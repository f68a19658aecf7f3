import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { createClient, DaymarkError, verifyWebhook } from '@daymark/client';
import { ADMIN_KEY } from '../support/api';
import { useService } from '../support/deployment';

const service = useService({ env: { DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1' } });
const clientWith = (options = {}) => createClient({ url: `${service.api.url}/`, key: ADMIN_KEY, ...options });
const newMember = async (userId = 'ann') => ({
  program: (await service.api.createProgram({ clock: '2026-03-10T12:00:00Z' })).id,
  userId,
});

/** Carries each request out, and loses the first answers. */
function losing(count) {
  return jest.fn(async (url, init) => {
    const response = await fetch(url, init);
    if (count-- > 0) throw new TypeError('fetch failed');
    return response;
  });
}

test('paths, queries, bodies, empty answers and streams', async () => {
  const [daymark, member] = [clientWith(), await newMember('a/b?c#%张')];
  const { program, userId } = member;
  expect(await daymark.checkIn({ ...member, body: { multiplier: 3 } })).toMatchObject({
    member: { userId, points: 3 },
  });
  const friends = await daymark.getLeaderboard({ program, board: 'total', user: ['x', 'y'], cursor: undefined });
  expect(friends).toEqual({ items: ['x', 'y'].map((id) => ({ rank: null, userId: id, value: 0 })), next: null });
  const { token } = await daymark.createToken({ program, userId: 'x', body: { friends: [userId] } });
  const shared = await clientWith({ key: token }).getSharedStreaks({ program, userId: 'x', user: [userId] });
  expect(shared.items).toEqual([{ userId, current: 0 }]);
  expect(await (await daymark.exportProgram({ program, format: 'jsonl' })).json()).toMatchObject({ user_id: userId });
  expect(await daymark.eraseMember(member)).toBeUndefined();
});

test('a refusal has its status, code and fields, and is not sent again', async () => {
  const fetch = losing(0);
  const refusal = await clientWith({ fetch })
    .checkIn({ ...(await newMember()), body: { timeZone: 'Mars' } })
    .catch((error) => error);
  expect(refusal).toBeInstanceOf(DaymarkError);
  expect(refusal).toMatchObject({
    status: 400,
    code: 'invalid_request',
    errors: [{ field: 'timeZone' }],
    isPassing: false,
  });
  expect(fetch).toHaveBeenCalledTimes(1);
});

test.each(['', '.', '..', undefined])('the user id %j cannot lead to another route', async (userId) => {
  const fetch = losing(0);
  await expect(clientWith({ fetch }).eraseMember({ program: 'daily', userId })).rejects.toMatchObject({
    code: 'invalid_request',
  });
  expect(fetch).not.toHaveBeenCalled();
});

test('a grant whose answers are lost is paid once, and two grants twice', async () => {
  const grant = { ...(await newMember()), body: { amount: 5, reason: 'gift' } };
  const daymark = clientWith({ fetch: losing(2) });
  expect((await daymark.changePoints(grant)).member.points).toBe(5);
  expect((await daymark.changePoints(grant)).member.points).toBe(10);
  await daymark.changePoints(grant, { idempotencyKey: 'order-1' });
  expect((await daymark.changePoints(grant, { idempotencyKey: 'order-1' })).member.points).toBe(15);
});

test('what cannot be repeated safely is sent once', async () => {
  const fetch = losing(1);
  await expect(clientWith({ fetch }).createKey({ body: { name: 'once' } })).rejects.toMatchObject({
    status: 0,
    code: 'unreachable',
  });
  expect(fetch).toHaveBeenCalledTimes(1);
});

test('retries end, and a long Retry-After is left to the caller', async () => {
  const lost = losing(Infinity);
  await expect(clientWith({ fetch: lost, retries: 1 }).listKeys()).rejects.toMatchObject({ code: 'unreachable' });
  expect(lost).toHaveBeenCalledTimes(2);

  const proxy = jest.fn(async () => new Response('<h1>Busy</h1>', { status: 503, headers: { 'retry-after': '60' } }));
  await expect(clientWith({ fetch: proxy }).listKeys()).rejects.toMatchObject({
    code: 'unexpected_answer',
    retryAfterMs: 60_000,
  });
  expect(proxy).toHaveBeenCalledTimes(1);
});

test("a silent server times out, and the caller's signal ends the wait", async () => {
  const silent = createServer(() => undefined).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const url = `http://127.0.0.1:${silent.address().port}`;
  await expect(clientWith({ url, timeoutMs: 20, retries: 0 }).listKeys()).rejects.toThrow('no answer in time');
  await expect(clientWith({ url }).listKeys({}, { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  silent.close().closeAllConnections();
});

test('a real webhook verifies, and an altered one does not', async () => {
  const [daymark, member] = [clientWith(), await newMember('张三')];
  const receiver = createServer().listen(0, '127.0.0.1');
  await once(receiver, 'listening');
  const body = { url: `http://127.0.0.1:${receiver.address().port}`, types: ['check_in'] };
  const { secret } = await daymark.createWebhook({ program: member.program, body });
  const [[request, response]] = await Promise.all([once(receiver, 'request'), daymark.checkIn(member)]);
  const bytes = await buffer(request);
  response.end();
  receiver.close();

  expect(verifyWebhook(secret, bytes, request.headers)).toMatchObject({ type: 'check_in', userId: '张三' });
  expect(verifyWebhook(secret, String(bytes), new Headers(request.headers)).userId).toBe('张三');
  expect(() => verifyWebhook(secret, `${bytes} `, request.headers)).toThrow('signature');
});
