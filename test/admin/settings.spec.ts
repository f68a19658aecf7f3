import { createClient } from '@daymark/client';
import { ADMIN_KEY, until } from '../support/api';
import { useService } from '../support/deployment';

const CLOCK = '2027-03-01T12:00:00.000Z';
const service = useService();
const send = (method, program, body?, headers = {}, query = '') =>
  service.api.send(method, program.path + query, body, headers);
const etagOf = async (program, api = service.api) => (await api.send('GET', program.path)).headers.get('etag');
const revisionsOf = async (program) => (await program.get('/revisions')).items;

test.each(['application/json', 'application/merge-patch+json'])(
  'a patch as %s keeps the other settings',
  async (type) => {
    const program = await service.api.createProgram({ rewards: { cycle: [9, 8] }, makeUp: { windowDays: 3 } });
    const before = await program.get('');
    const answer = await send(
      'PATCH',
      program,
      { makeUp: { price: 30 }, rewards: { cycle: [1] } },
      { 'content-type': type },
    );
    const after = { ...before, makeUp: { ...before.makeUp, price: 30 }, rewards: { ...before.rewards, cycle: [1] } };
    expect([answer.status, answer.body, await program.get('')]).toEqual([200, after, after]);
  },
);

test('null empties a setting that can be empty, and resets any other', async () => {
  const program = await service.api.createProgram({
    lateDays: 1,
    freezes: { earnEvery: 7, max: 5 },
    makeUp: { price: 1 },
  });
  await send('PATCH', program, { remindAt: null, lateDays: null, freezes: { earnEvery: null }, makeUp: null });
  const expected = { remindAt: null, lateDays: 7, freezes: { earnEvery: null, max: 5 }, makeUp: { price: 10 } };
  expect(await program.get('')).toMatchObject(expected);
  expect((await send('PATCH', program, { userTimeZones: false })).body).toMatchObject(expected);
});

test.each([
  ['{"lateDay": null}', 'lateDay'],
  ['{"makeUp": {"constructor": 1, "price": 5}}', 'makeUp.constructor'],
  ['{"timeZone": null}', 'timeZone'],
  ['{"endsOn": "2026-01-01"}', 'endsOn'],
  ['{"id": "other"}', 'id'],
  ['[]', 'body'],
])('the patch %s is refused by name', async (patch, field) => {
  const program = await service.api.createProgram({ startsOn: '2026-02-01' });
  expect(await send('PATCH', program, patch)).toMatchObject({ status: 400, body: { errors: [{ field }] } });
});

test('the ETag follows the settings, and neither the clock nor a month end', async () => {
  const program = await service.api.createProgram({ clock: CLOCK });
  const first = await etagOf(program);
  await program.setClock('2027-05-03');
  await program.runJob('archive');
  expect(await etagOf(program)).toBe(first);
  const second = (await send('PATCH', program, { lateDays: 1 }, { 'if-match': `"other", W/${first}` })).headers.get(
    'etag',
  );
  expect(second).not.toBe(first);
  expect(await etagOf(program)).toBe(second);

  const before = await program.get('');
  for (const method of ['PUT', 'PATCH']) {
    const stale = await send(
      method,
      program,
      { timeZone: 'UTC', clock: '2028-01-01T00:00:00Z' },
      { 'if-match': first },
    );
    expect(stale).toMatchObject({ status: 412, body: { code: 'settings_changed' } });
  }
  expect(await program.get('')).toEqual(before);
  expect((await send('PATCH', program, {}, { 'if-match': '*' })).status).toBe(200);
  expect((await send('PUT', service.api.program('absent'), { timeZone: 'UTC' }, { 'if-match': '*' })).status).toBe(412);
});

test('of writers that race on two replicas, one wins with If-Match, and none is lost without it', async () => {
  const other = await service.deployment.start();
  const program = await service.api.createProgram();
  const headers = { 'if-match': await etagOf(program, other.api) };
  const race = async (patches, headers = {}) => {
    // Every writer has read the old settings by the time that the row is free.
    const release = await service.deployment.holdLock(`SELECT 1 FROM program WHERE id = '${program.id}' FOR UPDATE`);
    const answers = patches.map((patch, index) =>
      (index % 2 ? other : service).api.send('PATCH', program.path, patch, headers),
    );
    const waiting =
      "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'UPDATE%program%'";
    await until(
      async () => expect(await service.deployment.value(waiting)).toBeGreaterThanOrEqual(patches.length),
      4000,
    );
    await release();
    return (await Promise.all(answers)).map(({ status }) => status).sort();
  };
  expect(
    await race(
      [1, 2, 3, 4].map((lateDays) => ({ lateDays })),
      headers,
    ),
  ).toEqual([200, 412, 412, 412]);
  expect(await race([{ makeUp: { price: 1 } }, { makeUp: { windowDays: 2 } }])).toEqual([200, 200]);
  const revisions = await revisionsOf(program);
  expect(revisions.map(({ revision }) => revision)).toEqual([4, 3, 2, 1]);
  expect(revisions[0].settings.makeUp).toMatchObject({ price: 1, windowDays: 2 });
  await other.stop();
});

test.each(['?dryRun', '?dryRun=true'])('%s answers as the write would, and stores nothing', async (query) => {
  const program = await service.api.createProgram({ clock: CLOCK });
  const [before, etag] = [await program.get(''), await etagOf(program)];
  const body = { timeZone: 'Asia/Tokyo', clock: '2027-04-01T00:00:00.000Z' };
  for (const method of ['PUT', 'PATCH']) {
    const answer = await send(method, program, body, {}, query);
    expect([answer.status, answer.body, answer.headers.get('etag')]).toEqual([200, { ...before, ...body }, etag]);
    expect((await send(method, program, { ...body, clock: '2020-01-01T00:00:00Z' }, {}, query)).status).toBe(409);
  }
  expect([await program.get(''), (await revisionsOf(program)).length]).toEqual([before, 1]);

  const absent = service.api.program('absent');
  expect(await send('PUT', absent, body, {}, query)).toMatchObject({ status: 200, body });
  expect([(await send('GET', absent)).status, (await send('PATCH', absent, {})).status]).toEqual([404, 404]);
  await send('PATCH', program, body, {}, '?dryRun=false');
  expect(await program.get('')).toEqual({ ...before, ...body });
});

test('revisions come in pages, and only a change makes one', async () => {
  const program = await service.api.createProgram({ clock: CLOCK });
  for (const lateDays of [1, 1, 2]) await send('PATCH', program, { lateDays });
  await send('PUT', program, { ...(await program.get('')), clock: '2027-04-01T00:00:00Z' });
  const first = await program.get('/revisions?limit=2');
  const second = await program.get(`/revisions?cursor=${first.next}`);
  expect([...first.items, ...second.items]).toMatchObject(
    [2, 1, 7].map((lateDays, index) => ({ revision: 3 - index, by: 'admin', settings: { lateDays } })),
  );
  expect(await revisionsOf(service.api.program('daily'))).toMatchObject([{ revision: 1, by: null }]);
});

test('the client reads an ETag and writes on its condition', async () => {
  const client = createClient({ url: service.api.url, key: ADMIN_KEY });
  const { id: program } = await service.api.createProgram();
  let ifMatch;
  await client.getProgram({ program }, { onETag: (etag) => (ifMatch = etag) });
  const patch = () => client.patchProgram({ program, body: { lateDays: 1 } }, { ifMatch });
  expect(await patch()).toMatchObject({ lateDays: 1 });
  await expect(patch()).rejects.toMatchObject({ status: 412, code: 'settings_changed' });
});
