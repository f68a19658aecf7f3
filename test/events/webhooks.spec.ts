import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { verifyWebhookBatch } from '@daymark/client';
import { Database } from '@daymark/database';
import { EventPurger, guardedLookup } from '@daymark/events';
import { Outbox } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { NEW_MEMBER } from '@daymark/rules';
import { Webhook } from 'standardwebhooks';
import { WebhookSender } from '../../libs/events/src/webhooks/webhook-sender';
import { Subscribers } from '../../libs/member-store/src/subscribers';
import { until } from '../support/api';
import { Deployment, TestClock } from '../support/deployment';

const ALLOW_LOOPBACK = { DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1' };
const servers = [];
let deployment, clock, replica, program;

async function start(env = ALLOW_LOOPBACK) {
  replica = await deployment.start({ clock, env });
  program = replica.api.program('daily');
}

beforeEach(async () => {
  deployment = await Deployment.create();
  clock = new TestClock('2026-03-02T12:00:00Z');
  await start();
});

afterEach(async () => {
  await deployment.stop();
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** A listener on loopback. `answer` gives a status, or nothing to leave the request to itself. */
async function listen(answer = () => 200) {
  const receiver = { answer, requests: [], connections: 0, port: 0, url: '' };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const event = JSON.parse(body);
    receiver.requests.push({ headers: request.headers, body, event });
    const status = receiver.answer(event, response);
    if (status) response.writeHead(status, { location: `${receiver.url}/moved` }).end();
  });
  servers.push(server.on('connection', () => receiver.connections++).listen(0, '127.0.0.1'));
  await once(server, 'listening');
  receiver.port = server.address().port;
  receiver.url = `http://127.0.0.1:${receiver.port}/hook`;
  return receiver;
}

async function subscribe({ url }, types = ['check_in'], settings = {}) {
  const webhook = await replica.api.ok('POST', `${program.path}/webhooks`, { url, types, ...settings });
  const deliveries = async (query = '') => (await program.get(`/webhooks/${webhook.id}/deliveries${query}`)).items;
  const expectDeliveries = (expected) => until(async () => expect(await deliveries()).toMatchObject(expected));
  return { ...webhook, path: `${program.path}/webhooks/${webhook.id}`, deliveries, expectDeliveries };
}

const users = (count) => Array.from({ length: count }, (_, i) => `u${i}`);
const received = (receiver, count) => until(() => expect(receiver.requests).toHaveLength(count));
const byId = (events) => [...events].sort((a, b) => a.id.localeCompare(b.id));

test("a webhook gets the feed's later events, signed, and once from two replicas", async () => {
  await deployment.start({ clock, env: ALLOW_LOOPBACK });
  await program.checkInAll(['earlier']);
  const receiver = await listen();
  const { secret, id } = await subscribe(receiver, null);
  await program.checkInAll(users(150));
  await until(async () =>
    expect(await deployment.value("SELECT COUNT(*) FROM webhook_delivery WHERE state = 'succeeded'")).toBe(300),
  );

  const verified = receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  expect(byId(verified)).toEqual(byId((await program.get('/events?limit=1000')).items.slice(2)));
  expect(receiver.requests.map(({ headers }) => headers['webhook-id'])).toEqual(verified.map((event) => event.id));
  expect((await program.get('/webhooks')).items).toEqual([
    {
      ...{ id, url: receiver.url, types: null, batchSize: 1, maxInFlight: 256, disabled: false, pausedUntil: null },
      ...{ backlog: 0, lagSeconds: 0, failedEvents: 0, failuresInRow: 0, createdAt: '2026-03-02T12:00:00.000Z' },
    },
  ]);
});

test('a failing event is retried for a day, holds back no other, and can be sent again', async () => {
  const receiver = await listen(({ userId }) => (userId === 'ann' ? 307 : 204));
  const webhook = await subscribe(receiver);
  await program.checkInAll(['ann']);
  await webhook.expectDeliveries([{ state: 'pending', attempts: 1, status: 307 }]);
  await program.checkInAll(['bob']);
  await webhook.expectDeliveries([{ state: 'succeeded' }, { attempts: 1 }]);

  clock.set('2026-03-03T11:59:00Z');
  await webhook.expectDeliveries([{}, { state: 'pending', attempts: 2 }]);
  clock.set('2026-03-03T12:00:00Z');
  await webhook.expectDeliveries([{}, { state: 'failed', attempts: 3, nextAttemptAt: null }]);
  expect(receiver.requests).toHaveLength(4);

  receiver.answer = () => 200;
  const [{ event }] = await webhook.deliveries('?state=failed');
  const resend = () => replica.api.send('POST', `${webhook.path}/deliveries`, { eventId: event.id });
  expect((await resend()).status).toBe(202);
  await webhook.expectDeliveries([{}, { state: 'succeeded', attempts: 1, event }]);

  clock.set('2026-03-11T12:00:00Z');
  expect((await resend()).body.code).toBe('event_not_found');
  await replica.app.get(EventPurger).purge(new AbortController().signal);
  expect(await deployment.value('SELECT COUNT(*) FROM webhook_delivery')).toBe(0);
});

test('a receiver that hangs delays no other receiver and no shutdown, and gets its events after a restart', async () => {
  const [slow, quick] = [await listen(() => undefined), await listen()];
  const webhook = await subscribe(slow);
  await subscribe(quick);
  await program.checkInAll(users(40));
  await received(quick, 40);
  await received(slow, 16);
  await replica.stop();

  slow.answer = () => 200;
  await start();
  await webhook.expectDeliveries(Array(40).fill({ state: 'succeeded', attempts: 1 }));
});

test('requests grow to maxInFlight, and none waits for a wave to end', async () => {
  const open = [];
  const receiver = await listen((_, response) => void open.push(response));
  await subscribe(receiver, undefined, { maxInFlight: 20 });
  await program.checkInAll(users(100));
  await received(receiver, 16);
  for (const response of open.splice(0, 10)) response.end();
  await received(receiver, 30);
  open.shift().end();
  await received(receiver, 31);
});

test('a receiver may ask for many events in a request', async () => {
  const receiver = await listen();
  const { secret } = await subscribe(receiver, undefined, { batchSize: 50 });
  await program.checkInAll(users(120));
  const batches = () => receiver.requests.map(({ body, headers }) => verifyWebhookBatch(secret, body, headers));
  await until(() =>
    expect(
      batches()
        .flat()
        .map(({ userId }) => userId)
        .sort(),
    ).toEqual(users(120).sort()),
  );
  expect(Math.max(...batches().map(({ length }) => length))).toBe(50);
});

test.each([
  [429, undefined, '2026-03-02T12:00:05.000Z'],
  [503, '600', '2026-03-02T12:10:00.000Z'],
  [429, '999999999', '2026-03-02T14:00:00.000Z'],
])('%d with Retry-After %s pauses the whole webhook', async (status, retryAfter, pausedUntil) => {
  const receiver = await listen(
    (_, response) => void response.writeHead(status, retryAfter && { 'retry-after': retryAfter }).end(),
  );
  await subscribe(receiver);
  await program.checkInAll(['ann']);
  await until(async () => expect((await program.get('/webhooks')).items).toMatchObject([{ pausedUntil }]));
  await program.checkInAll(['bob']);
  await until(async () => expect((await program.get('/webhooks')).items).toMatchObject([{ backlog: 3 }]));
  expect(await replica.app.get(WebhookSender).webhooksWithWork()).toEqual([]);
  receiver.answer = () => 200;
  clock.set(pausedUntil);
  await received(receiver, 3);
});

test('410 disables a webhook, and what then leaves the feed unsent is counted as failed', async () => {
  const receiver = await listen(() => 410);
  const webhook = await subscribe(receiver);
  const shown = async () => (await program.get('/webhooks')).items[0];
  await program.checkInAll(['ann']);
  await until(async () => expect((await shown()).disabled).toBe(true));
  await program.checkInAll(['bob', 'cy']);
  await replica.app.get(Outbox).flushAll();
  clock.set('2026-03-02T13:00:00Z');
  expect(await shown()).toMatchObject({ backlog: 5, lagSeconds: 3600, failedEvents: 0 });

  clock.set('2026-03-10T12:00:00Z');
  await replica.app.get(EventPurger).purge(new AbortController().signal);
  expect((await shown()).failedEvents).toBe(3);
  expect(await replica.api.ok('GET', '/metrics')).toContain('webhook_expired_events_total 3');
  receiver.answer = () => 200;
  await program.checkInAll(['dee']);
  await replica.api.ok('PUT', webhook.path, { url: receiver.url, types: ['check_in'] });
  await until(() => expect(receiver.requests.map(({ event }) => event.userId)).toEqual(['ann', 'dee']));
});

test('an endless answer is cut off', async () => {
  const receiver = await listen((_, response) => void response.writeHead(200).write(Buffer.alloc(100_000)));
  const webhook = await subscribe(receiver);
  await program.checkInAll(['ann']);
  await until(async () => expect(await webhook.deliveries()).toMatchObject([{ state: 'succeeded' }]), 10_000);
});

test('a receiver that is down leaves its backlog in the feed, and catches up', async () => {
  const receiver = await listen(() => 500);
  await subscribe(receiver);
  await program.checkInAll(users(1500));
  const rows = (where) => deployment.value(`SELECT COUNT(*) FROM webhook_delivery WHERE ${where}`);
  await until(async () => {
    expect(await rows('attempts = 1')).toBeGreaterThanOrEqual(1000);
    expect(await rows('leased_until > 0')).toBe(0);
  });
  expect(await rows('TRUE')).toBeLessThanOrEqual(1200);

  receiver.answer = () => 200;
  clock.set('2026-03-02T12:01:00Z');
  await until(async () => expect(await rows("state = 'succeeded'")).toBe(1500));
});

test("a sandbox's leap past seven days loses no delivery", async () => {
  program = await replica.api.createProgram({ clock: '2026-01-01T12:00:00Z' });
  const webhook = await subscribe(await listen());
  await program.checkInAll(['ann']);
  await program.setClock('2026-02-01');
  await replica.app.get(EventPurger).purge(new AbortController().signal);
  await webhook.expectDeliveries([{ state: 'succeeded' }]);
});

test("an erased member's deliveries are neither listed nor retried", async () => {
  const receiver = await listen(() => 500);
  const webhook = await subscribe(receiver);
  await program.checkInAll(['ann']);
  await webhook.expectDeliveries([{ attempts: 1 }]);

  const { app } = replica;
  const erasure = { program: app.get(Programs).cached('daily'), userId: 'ann', isErasure: true, after: NEW_MEMBER };
  await app
    .get(Database)
    .transaction(app.get(Subscribers).announce([{ before: NEW_MEMBER, facts: [], ...erasure }]).store);
  expect(await webhook.deliveries()).toEqual([]);
  clock.set('2026-03-02T13:00:00Z');
  await until(async () => expect(await deployment.value('SELECT COUNT(*) FROM webhook_delivery')).toBe(0));
  expect(receiver.requests).toHaveLength(1);
});

test('a webhook can be moved with its pending deliveries, and removed', async () => {
  const [old, moved] = [await listen(() => 404), await listen()];
  const webhook = await subscribe(old);
  await program.checkInAll(['ann']);
  await webhook.expectDeliveries([{ status: 404 }]);
  await replica.api.ok('PUT', webhook.path, { url: moved.url, types: ['check_in'] });
  clock.set('2026-03-02T12:01:00Z');
  await received(moved, 1);

  const elsewhere = webhook.path.replace('daily', (await replica.api.createProgram()).id);
  expect((await replica.api.send('DELETE', elsewhere)).body.code).toBe('webhook_not_found');
  expect((await replica.api.send('DELETE', webhook.path)).status).toBe(204);
  expect(await deployment.value('SELECT COUNT(*) FROM webhook_delivery')).toBe(0);
});

test('bad input is refused by name', async () => {
  const { url } = await listen();
  const bodies = [
    { url: '' },
    { url: url.replace('http', 'ftp') },
    { url: url.replace('//', '//a:b@') },
    { url, types: ['x'] },
  ];
  const answers = await Promise.all(bodies.map((body) => replica.api.send('POST', `${program.path}/webhooks`, body)));
  expect(answers.map(({ body }) => body.errors[0].field)).toEqual(['url', 'url', 'url', 'types[0]']);
});

test('an unlisted private address is refused at creation, and again at connection', async () => {
  const receiver = await listen();
  const webhook = await subscribe(receiver);
  await replica.stop();
  await start({});

  const refusal = expect.stringContaining('127.0.0.1 is not a public address');
  const { body } = await replica.api.send('POST', `${program.path}/webhooks`, { url: receiver.url });
  expect(body).toMatchObject({ status: 400, errors: [{ field: 'url', message: refusal }] });
  await program.checkInAll(['ann']);
  await webhook.expectDeliveries([{ attempts: 1, status: null, error: refusal }]);
  expect(receiver.connections).toBe(0);
});

test("a socket connects to a name only through the guard's addresses", async () => {
  const { port } = await listen();
  // The name is never resolved: the guard is asked about the listener's own address instead.
  const open = (listed) => {
    const lookup = (_, options, done) => guardedLookup(listed)('127.0.0.1', options, done);
    const socket = connect({ host: 'localhost', port, lookup, autoSelectFamily: true });
    return once(socket, 'connect').finally(() => socket.destroy());
  };
  await expect(open([])).rejects.toThrow('not a public address');
  await expect(open(['127.0.0.1'])).resolves.toEqual([]);
});
