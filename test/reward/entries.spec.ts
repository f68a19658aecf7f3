import { damageable } from '../support/damage';
import { daysFrom } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const sandbox = (settings = {}) =>
  service.api.createProgram({ clock: '2026-03-01T00:00:00Z', rewards: { cycle: [10] }, ...settings });
const keyNamed = async (name) => service.api.as((await service.api.ok('POST', '/v1/keys', { name })).key);
const tokenOf = async (user) => service.api.as((await user.send('POST', '/tokens')).body.token);
const bookings = (entries) => entries.map(({ day, at, by, multiplier }) => [day, at, by, multiplier]);

describe('a daily reward', () => {
  test('tells when, by whom and at what multiplier, through both paths and an undo', async () => {
    const program = await sandbox({ timeZone: 'Asia/Shanghai', makeUp: { paysDaily: true } });
    const [ann, viaShop] = [program.user('ann'), (await keyNamed('商店')).program(program.id).user('ann')];
    await program.setClock('2026-03-01T15:59:59.900Z');
    await ann.checkIn({ multiplier: 1.15 });
    await program.setClock('2026-03-04T16:00:00Z');
    await viaShop.checkIn({ at: '2026-03-02T03:00:00Z' });
    await viaShop.checkIn({ multiplier: 0 });
    await program.setClock('2026-03-06T01:02:03Z');
    await ann.checkIn({ at: '2026-03-03T03:00:00Z', multiplier: 2 });
    await viaShop.request('make-ups', { day: '2026-03-04', free: true });
    await viaShop.checkIn({ multiplier: 3 });
    await program.setClock('2026-03-06T02:00:00Z');
    await ann.send('DELETE', '/check-ins/2026-03-06');

    const daily = (await ann.get('/ledger?kind=daily')).items;
    expect(bookings(daily)).toEqual([
      ['2026-03-06', '2026-03-06T01:02:03.000Z', '商店', 3],
      ['2026-03-05', '2026-03-04T16:00:00.000Z', '商店', 0],
      ['2026-03-04', '2026-03-06T01:02:03.000Z', '商店', undefined],
      ['2026-03-03', '2026-03-06T01:02:03.000Z', 'admin', 2],
      ['2026-03-02', '2026-03-04T16:00:00.000Z', '商店', undefined],
      ['2026-03-01', '2026-03-01T15:59:59.000Z', 'admin', 1.15],
    ]);
    const paid = (await program.get('/events')).items.filter(({ type }) => type === 'reward.paid');
    expect(paid.map(({ data }) => data).sort((a, b) => b.day.localeCompare(a.day))).toEqual(daily);
    expect((await ann.get('/export')).ledger.filter(({ kind }) => kind === 'daily')).toEqual(daily);

    await program.setClock('2027-06-01');
    await program.runJob('archive');
    await program.runJob('rebuild');
    expect((await ann.get('/ledger?kind=daily')).items).toEqual(daily);
  });

  test('takes three bytes a day, in a month of check-ins at any hour', async () => {
    const { program, sql } = await damageable(service, { timeZone: 'America/Bogota', rewards: { cycle: [100] } });
    const instants = daysFrom('2026-03-01', '2026-03-31').map((day, index) =>
      new Date(Date.parse(`${day}T00:00:00-05:00`) + ((index * 37_037) % 86_400) * 1000).toISOString(),
    );
    for (const instant of instants) {
      await program.setClock(instant);
      await program.user('ann').checkIn();
    }
    expect((await program.user('ann').ledger()).map(({ at }) => at).reverse()).toEqual(instants);
    const [{ bytes }] = await sql('SELECT LENGTH(rewards) + LENGTH(bookings) AS bytes FROM user_sign WHERE MINE');
    expect(Number(bytes)).toBe(31 * 3 + 5);
  });

  test('keeps its points when a repair drops bookings that cannot be read', async () => {
    const { program, sql } = await damageable(service, { rewards: { cycle: [10] } });
    await program.checkInDaily(['ann'], '2026-01-01', '2026-01-02');
    await sql("UPDATE user_sign SET bookings = X'01' WHERE MINE");
    expect((await program.runJob('repair')).findings).toMatchObject([{ faults: ['month_row_damaged'] }]);
    expect(await program.user('ann').ledger()).toMatchObject(Array(2).fill({ kind: 'daily', points: 10 }));
  });

  test('names each of many keys that begin at once', async () => {
    const program = await sandbox();
    await program.setClock('2026-03-03');
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    await program.checkInAll(names);
    const apis = await Promise.all(names.map(keyNamed));
    const late = { at: '2026-03-01T12:00:00Z' };
    await Promise.all(apis.map((api, index) => api.program(program.id).user(names[index]).checkIn(late)));
    for (const name of names) expect((await program.user(name).ledger()).map(({ by }) => by)).toEqual(['admin', name]);
  });
});

describe('a note', () => {
  const REQUESTS = [
    ['points', { amount: 500, reason: 'Goodwill' }],
    ['points', { amount: -5, reason: 'Order' }],
    ['freezes', {}],
    ['make-up-cards', { count: 1 }],
    ['make-ups', { day: '2026-03-02' }],
    ['excuses', { from: '2026-03-03', to: '2026-03-03', reason: 'Ill' }],
  ] as const;
  let program, ann, token;
  beforeAll(async () => {
    program = await sandbox();
    ann = (await keyNamed('secret-desk')).program(program.id).user('ann');
    await ann.checkIn();
    await program.setClock('2026-03-05');
    token = await tokenOf(ann);
  });

  test.each(REQUESTS)('goes with %s, and is part of what an idempotency key stands for', async (route, body) => {
    const key = JSON.stringify([route, body]);
    const { body: answer } = await ann.request(route, { ...body, note: 'secret' }, key);
    expect(answer.entry).toMatchObject({ note: 'secret', by: 'secret-desk' });
    expect(await ann.ledger()).toContainEqual(answer.entry);
    expect((await ann.request(route, { ...body, note: 'other' }, key)).status).toBe(422);
  });

  test('cannot be set by a user token, whose own entry and its repeat hide `by`', async () => {
    const own = token.program(program.id).user('ann');
    expect((await own.request('freezes', { note: 'mine' })).status).toBe(403);
    for (let attempt = 0; attempt < 2; attempt++) {
      const { status, body } = await own.request('freezes', {}, 'once');
      expect([status, 'by' in body.entry]).toEqual([201, false]);
    }
  });

  test('is in nothing that a user token can read, and neither is a key', async () => {
    const { paths } = await import('../../openapi.json');
    const readable = Object.keys(paths).filter((path) => paths[path].get?.['x-permission'] === 'user:read');
    const values = { program: program.id, userId: 'ann', day: '2026-03-03', month: '2026-03', board: 'total' };
    let seen = '';
    for (const path of readable)
      seen += JSON.stringify(
        (
          await token.send(
            'GET',
            path.replace(/\{(\w+)\}/g, (_, name) => values[name]),
          )
        ).body,
      );
    expect(seen).toContain('Goodwill');
    expect(seen).not.toContain('secret');
  });
});

describe('a filtered ledger', () => {
  let program, ann;
  const named = (entries) => entries.map(({ kind, day }) => `${kind} ${day.slice(5)}`);
  beforeAll(async () => {
    const damaged = await damageable(service, { timeZone: 'Asia/Tokyo', lateDays: 60, rewards: { cycle: [10] } });
    ({ program } = damaged);
    ann = program.user('ann');
    // As 7b4c624 stored them: one is undone and has a row, and one is packed.
    await program.checkInDaily(['ann'], '2026-01-01', '2026-01-02');
    await damaged.sql("UPDATE user_sign SET bookings = '' WHERE MINE");
    await ann.send('DELETE', '/check-ins/2026-01-02');
    await program.setClock('2026-01-31T14:59:59Z');
    await ann.checkIn();
    await ann.request('points', { amount: 7, reason: 'Gift', note: '=1+1' });
    await program.setClock('2026-01-31T15:00:00Z');
    for (const day of ['03', '04']) await ann.checkIn({ at: `2026-01-${day}T03:00:00Z` });
    await program.setClock('2026-02-02');
    await ann.request('points', { amount: -1, reason: 'Order' });
  });

  test.each([
    [
      'order=booked',
      [
        'spend 02-02',
        'daily 01-04',
        'daily 01-03',
        'grant 01-31',
        'daily 01-31',
        'undo 01-02',
        'daily 01-02',
        'daily 01-01',
      ],
    ],
    ['from=2026-02-01', ['spend 02-02', 'daily 01-04', 'daily 01-03']],
    ['from=2026-01-02&to=2026-01-31', ['grant 01-31', 'daily 01-31', 'undo 01-02', 'daily 01-02']],
    ['to=2026-01-01&order=booked', ['daily 01-01']],
    ['kind=undo&kind=spend', ['spend 02-02', 'undo 01-02']],
    ['kind=daily&from=2026-01-31&order=booked', ['daily 01-04', 'daily 01-03', 'daily 01-31']],
  ])('%s, in pages of any size', async (query, expected) => {
    for (const limit of [1, 2, 3, 100]) {
      const entries = [];
      for (let cursor = ''; cursor !== null;) {
        const { items, next } = await ann.get(`/ledger?${query}&limit=${limit}${cursor}`);
        entries.push(...items);
        cursor = next && `&cursor=${next}`;
      }
      expect(named(entries)).toEqual(expected);
    }
  });

  test('is exported', async () => {
    const csv = await program.get('/export?contents=ledger&from=2026-01-31&to=2026-01-31&kind=grant&kind=spend');
    expect(csv.trim().split('\n').slice(1)).toEqual([
      expect.stringMatching(/,grant,7,,Gift,2026-01-31T14:59:59.000Z,admin,,'=1\+1,$/),
    ]);
  });

  test('refuses what it cannot mean', async () => {
    const fieldOf = async (path) => (await service.api.send('GET', program.path + path)).body.errors[0].field;
    const { next } = await ann.get('/ledger?limit=1');
    expect(await fieldOf(`/users/ann/ledger?order=booked&cursor=${next}`)).toBe('cursor');
    expect(await fieldOf('/users/ann/ledger?from=2026-02-02&to=2026-02-01')).toBe('to');
    expect(await fieldOf('/users/ann/ledger?kind=gift')).toBe('kind[0]');
    expect(await fieldOf('/export?contents=days&from=2026-02-02')).toBe('from');
  });
});
