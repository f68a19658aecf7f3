import { readdirSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { until } from '../support/api';
import { Recording, useUpgraded } from './recording';

const recording = new Recording('7b4c624');
const { serverKey, userToken, webhook } = recording.installation;
const service = useUpgraded(recording);
const club = () => service.api.program('club');

/** Whose check-ins of 4 June only Redis's outbox or only the journal had. */
const IN_TRANSIT = ['new-outboxed', 'new-queued', 'outboxed', 'queued'];

async function expectCleanVerify() {
  for (const id of ['club', 'spring', 'daily'])
    expect(await service.api.program(id).runJob('verify')).toMatchObject({ mismatches: 0 });
}

test('the recording has check-ins that only its outbox or only its journal holds', () => {
  const textOf = (part) => (part.hex ? Buffer.from(part.hex, 'hex').toString('latin1') : part);
  const outbox = recording.lines('redis').filter(([command]) => command === 'XADD');
  const journal = readdirSync(recording.path('journal')).map((name) => recording.text(`journal/${name}`));
  const stores = {
    mysql: recording.text('mysql.sql').replace(/X'(\w*)'/g, (_, hex) => textOf({ hex: hex || '00' })),
    outbox: outbox.flat().map(textOf).join(),
    journal: journal.join(),
  };
  const holdersOf = (userId) => Object.keys(stores).filter((store) => stores[store].includes(userId));
  expect(['new-outboxed', 'new-queued'].map(holdersOf)).toEqual([['outbox'], ['journal']]);
});

// `recorder/beside-release.mjs` shows the same with the release itself.
describe('a replica of 7b4c624 that wakes or starts after the upgrade', () => {
  test.each([
    ['start, begin a term or store a change', 'SELECT id, term, `cursor` FROM redis_partition FOR UPDATE'],
    ['load or change a program', 'SELECT `key`, revision FROM program'],
    ['take a job', 'SELECT id, progress FROM job'],
    ['read or send events', 'SELECT changes FROM event_batch'],
    ['learn a key', 'SELECT id, digest FROM server_key'],
  ])('cannot %s', async (_, statement) => {
    await expect(service.deployment.query(statement)).rejects.toMatchObject({ code: 'ER_BAD_FIELD_ERROR' });
  });

  test('finds no partition whose records its scripts would read or write', async () => {
    const { redis } = service.deployment;
    const [, replicationId] = /master_replid:(\w+)/.exec(await redis.info('replication'));
    const metas = await service.deployment.keys('*:meta');
    expect(metas).toHaveLength(16);
    // They trust a partition only if this field is the replication id.
    for (const meta of metas) expect(await redis.hget(meta, 'server')).toMatch(new RegExp(`.${replicationId}`));
  });
});

describe('the data of 7b4c624, as it was left', () => {
  test('has the check-ins from the outbox and the journal, and an outage reward for the latter', async () => {
    const members = await Promise.all(IN_TRANSIT.map((userId) => club().user(userId).get()));
    expect(members.map(({ totalDays }) => totalDays)).toEqual([1, 1, 11, 11]);
    expect(members.slice(0, 2).map(({ points }) => points)).toEqual([10, 20]);
    expect(service.logs.join()).not.toContain('lost data');
  });

  // An answer may have gained fields. Boards and statistics trail the replay.
  test.each(recording.lines('reads'))('answers $path as before', ({ path, answer }) =>
    until(async () => expect(await service.api.ok('GET', path)).toMatchObject(answer), 5000),
  );

  test.each(recording.lines('feeds'))('still has the events of $path', async ({ path, answer }) => {
    const { items } = await service.api.ok('GET', path);
    expect(items.slice(0, answer.items.length)).toMatchObject(answer.items);
  });

  test('goes on from a cursor of the feed', async () => {
    const [{ answer }] = recording.lines('feeds');
    await until(async () => {
      const { items } = await club().get(`/events?cursor=${answer.next}`);
      const checkIns = items.filter(({ type }) => type === 'check_in');
      expect(checkIns.map(({ userId }) => userId).sort()).toEqual(IN_TRANSIT);
    });
  });

  test.each(recording.lines('keyed-writes'))('replays $key on $path', async ({ path, body, key, answer }) => {
    expect(await service.api.ok('POST', path, body, { 'idempotency-key': key })).toMatchObject(answer);
  });

  test('takes its server key and its user token, each within its bounds', async () => {
    const statusOf = async (key, path) => (await service.api.as(key).send('GET', `/v1/programs/${path}`)).status;
    expect(await statusOf(serverKey.key, 'club/users/bob')).toBe(200);
    expect(await statusOf(serverKey.key, 'spring/users/ann')).toBe(403);
    expect(await statusOf(userToken.token, 'club/users/ann')).toBe(200);
    expect(await statusOf(userToken.token, 'club/users/bob')).toBe(403);
  });

  test("sends the webhook's pending delivery and the new events, signed with its secret", async () => {
    const receivedFor = () => [...new Set(service.deliveries.map(({ body }) => JSON.parse(body).userId))].sort();
    await until(() => expect(receivedFor()).toEqual(['ann', ...IN_TRANSIT]));
    for (const { headers, body } of service.deliveries) {
      const sentAt = new Date(Number(headers['webhook-timestamp']) * 1000);
      expect(headers['webhook-signature']).toBe(new Webhook(webhook.secret).sign(headers['webhook-id'], sentAt, body));
    }
  });

  test('has its settings as the first revision', async () => {
    const { id, clock, ...settings } = await club().get('');
    expect((await club().get('/revisions')).items).toEqual([
      { revision: 1, at: expect.any(String), by: null, settings },
    ]);
  });

  test.each(['club', 'spring'])('fills the report of %s by itself, day by day as the ledgers have it', async (id) => {
    const program = service.api.program(id);
    const report = await until(() => program.get('/stats/points?from=2025-01-01&to=2027-01-01'));
    const rowsOf = async (query) =>
      (await service.api.send('GET', `${program.path}/export?${query}`)).body.split('\n').slice(1, -1);
    const sumOf = async (query, column) =>
      (await rowsOf(query)).reduce((sum, row) => sum + Number(row.split(',')[column]), 0);

    expect(report).toMatchObject({ opening: 0, erased: 0, closing: await sumOf('contents=balances', 1) });
    const busy = report.items.filter(({ opening, closing }) => opening !== closing);
    expect(busy.length).toBeGreaterThanOrEqual(6);
    for (const { day, closing } of busy)
      expect([day, closing]).toEqual([day, await sumOf(`contents=ledger&to=${day}`, 4)]);
  });

  test.each([
    ['club', 'from=2026-06-01&to=2026-06-07'],
    ['spring', 'from=2026-04-06&to=2026-04-12'],
  ])('has the board of the week that %s is in or ended in: %s', async (id, week) => {
    const program = service.api.program(id);
    const { items } = await program.get('/leaderboards/week');
    const members = (await program.get('/leaderboards/total')).items.map(({ userId }) => userId);
    const counts = await Promise.all(
      members.map(async (userId) => (await program.user(userId).get(`/weekdays?${week}`)).count),
    );
    const rankOf = (value) => 1 + counts.filter((other) => other > value).length;
    const expected = counts.map((value, index) => ({ rank: rankOf(value), userId: members[index], value }));
    expect(items.length).toBeGreaterThan(0);
    expect(new Set(items)).toEqual(new Set(expected.filter(({ value }) => value > 0)));
  });

  test('passes verify', expectCleanVerify);
});

// These change the data, so they come last.
describe('the data of 7b4c624, in further use', () => {
  test.each([
    ['cat', 'a made-up day', 11, { points: 30, parts: [{ kind: 'daily', item: 'coupon' }] }],
    ['李雷', 'a move', 11, { points: 30, parts: [{ kind: 'daily', item: 'coupon' }] }],
    ['eve', 'frozen days', 9, { points: 10, parts: [{ kind: 'daily' }] }],
    ['gone', 'an erasure', 1, { points: 10, parts: [{ kind: 'daily' }] }],
  ])('%s checks in after %s', async (userId, _, current, reward) => {
    const user = club().user(userId);
    const { points } = await user.get();
    expect(await user.checkIn()).toMatchObject({
      status: 201,
      body: { day: '2026-06-04', reward, member: { streak: { current }, points: points + reward.points } },
    });
    expect(await user.ledgerSum()).toBe(points + reward.points);
  });

  test('a check-in that was in transit is not counted again, and the next day builds on it', async () => {
    for (const userId of IN_TRANSIT) expect((await club().user(userId).checkIn()).status).toBe(200);
    await club().setClock('2026-06-05');
    const answers = await club().checkInAll(IN_TRANSIT);
    expect(answers.map(({ reward }) => reward.points)).toEqual([20, 20, 40, 40]);
    expect(
      (await club().user('outboxed').get('/ledger?kind=daily&limit=3')).items.map(({ day, at }) => [day, at]),
    ).toEqual([
      ['2026-06-05', '2026-06-05T12:00:00.000Z'],
      ['2026-06-04', '2026-06-04T10:00:00.000Z'],
      ['2026-06-03', undefined],
    ]);
  });

  test('the ended program stays closed', async () => {
    const ann = service.api.program('spring').user('ann');
    expect((await ann.checkIn()).status).toBe(409);
    expect((await ann.get()).streak.current).toBe(6);
  });

  test('the open month is archived, and a rebuild from MySQL changes no member', async () => {
    await club().setClock('2026-07-02');
    await club().runJob('archive');
    const members = () => Promise.all(['ann', 'bob', 'dan', 'eve', ...IN_TRANSIT].map((id) => club().user(id).get()));
    const before = await members();
    await club().runJob('rebuild');
    expect(await members()).toEqual(before);
    await expectCleanVerify();
  });
});
