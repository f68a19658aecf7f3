import { setTimeout as sleep } from 'node:timers/promises';
import { AuditLog } from '@daymark/audit';
import { Database } from '@daymark/database';
import { Mirror, ProgramRepository, Programs } from '@daymark/program';
import { KeyMirror } from '../../libs/access/src/keys/key-mirror';
import { KeyRepository } from '../../libs/access/src/keys/key.repository';
import { Keys } from '../../libs/access/src/keys/keys';
import { ProgramMirror } from '../../libs/program/src/mirror/program-mirror';
import { until } from '../support/api';
import { backedUp, expectSound, SETTINGS } from '../support/backed-up';
import { holdAt } from '../support/hold-at';
import { freshly, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const SLOW_COPY_MS = 500;
const EXCUSE = { from: '2026-04-01', to: '2026-04-01', reason: 'outage' };

/** Each change in turn, and what shows whether it is in effect. */
async function everyChange() {
  const { replica, program, backUp } = await backedUp(own);
  const { api } = replica;
  const leaked = await api.ok('POST', '/v1/keys', { name: 'leaked' });
  const requests = [
    ['PUT', `${program.path}/clock`, { now: '2026-04-05T12:00:00Z' }],
    ['PATCH', program.path, { lateDays: 3 }],
    ['POST', `${program.path}/excuses`, EXCUSE, { 'idempotency-key': 'once' }],
    ['PUT', '/v1/programs/later', { timeZone: 'UTC' }],
    ['DELETE', '/v1/programs/later?confirm=later'],
    ['POST', '/v1/keys', { name: 'new' }],
    ['DELETE', `/v1/keys/${leaked.id}`],
  ];
  const changes = requests.map((request) => ({
    name: `${request[0]} ${request[1]}`,
    send: async () => (await api.send(...request)).status,
  }));
  const state = () =>
    Promise.all(['/v1/programs', `${program.path}/excuses`, '/v1/keys'].map((path) => api.ok('GET', path)));
  return { app: replica.app, backUp, changes, state };
}

function mute(app, methods) {
  const spies = methods.map(([provider, method]) => jest.spyOn(app.get(provider), method).mockResolvedValue(undefined));
  return () => spies.forEach((spy) => spy.mockRestore());
}

/** Restores MySQL right after each transaction that is audited or locks a program, before Redis has a copy. */
function loseCommits(app, restore) {
  const database = app.get(Database);
  const transaction = database.transaction.bind(database);
  const writes = [jest.spyOn(app.get(AuditLog), 'record'), jest.spyOn(app.get(ProgramRepository), 'lock')];
  const unmute = mute(app, [[Mirror, 'put']]);
  const losing = jest.spyOn(database, 'transaction').mockImplementation(async (work, ...rest) => {
    let used;
    const result = await transaction((sql) => work((used = sql)), ...rest);
    if (writes.some(({ mock }) => mock.calls.some(([sql]) => sql === used))) await restore();
    return result;
  });
  return () => {
    for (const spy of [...writes, losing]) spy.mockRestore();
    unmute();
  };
}

test('programs, their calendars and clocks, and keys come back, also to a replica that starts later', async () => {
  const { replica, program, backUp, ann } = await backedUp(own);
  const { api } = replica;
  const doomed = await api.createProgram();
  const revoked = await api.ok('POST', '/v1/keys', { name: 'old', access: 'read' });
  const restore = await backUp();
  await api.ok('DELETE', `/v1/keys/${revoked.id}`);
  const made = await api.ok('POST', '/v1/keys', { name: 'new', access: 'read' });
  await api.ok('DELETE', `${doomed.path}?confirm=${doomed.id}`);
  const later = await api.createProgram(SETTINGS);
  await later.user('ann').checkIn();
  await api.ok('PATCH', program.path, { dayStartsAt: '04:00' });
  await ann.checkIn();
  await program.setClock('2026-04-03');
  await replica.stop();
  await restore();

  const { api: next } = await own.deployment.start();
  const statusWith = async ({ key }) => (await next.as(key).send('GET', ann.path)).status;
  await until(async () => expect([await statusWith(revoked), await statusWith(made)]).toEqual([401, 200]));
  await until(async () => expect((await next.send('GET', doomed.path)).status).toBe(404));
  expect((await freshly(next.program(later.id).user('ann'))).points).toBe(10);
  const { body } = await next.program(program.id).user('ann').checkIn();
  expect(body).toMatchObject({ day: '2026-04-03', member: { streak: { current: 3 } } });
  for (const { id } of [program, later]) await expectSound(next.program(id));
});

test('a slow restore of a program neither turns its clock back meanwhile, nor loses a change to it', async () => {
  const { replica, program, goBack, ann } = await backedUp(own);
  for (const day of ['2026-04-03', '2026-04-04']) await program.setClock(day);
  const restoring = holdAt(replica.app.get(ProgramMirror), 'restore');
  await goBack();
  await restoring.reached;
  const moved = replica.api.send('PUT', `${program.path}/clock`, { now: '2026-04-05T12:00:00Z' });
  await sleep(1000);
  expect((await ann.get()).today).toBe('2026-04-04');
  restoring.release();
  const today = { 200: '2026-04-05', 503: '2026-04-04' }[(await moved).status];
  await replica.app.get(Programs).recover();
  expect((await ann.get()).today).toBe(today);
});

test('a clock does not turn back although MySQL goes back in the middle of a refresh', async () => {
  const { replica, program, goBack } = await backedUp(own);
  const programs = replica.app.get(Programs);
  await program.setClock('2026-04-03');
  const { key, clock } = programs.cached(program.id);
  const loading = holdAt(replica.app.get(ProgramRepository), 'load', (keys) => keys.includes(key));
  await own.deployment.query('UPDATE program SET version = version + 1 WHERE id = ?', [program.id]);
  await loading.reached;
  const clocks = new Set();
  jest.spyOn(programs, 'keepCopy').mockImplementation(() => clocks.add(programs.cached(program.id).clock));
  await goBack().finally(loading.release);
  await programs.refresh();
  expect([...clocks]).toEqual([clock]);
});

test('a revoked key does not work again although MySQL goes back in the middle of a refresh', async () => {
  const { replica, backUp } = await backedUp(own);
  const keys = replica.app.get(Keys);
  const leaked = await replica.api.ok('POST', '/v1/keys', { name: 'leaked' });
  const restore = await backUp();
  await replica.api.ok('DELETE', `/v1/keys/${leaked.id}`);
  const repository = replica.app.get(KeyRepository);
  const listing = holdAt(repository, 'list');
  jest.spyOn(repository, 'ids').mockResolvedValueOnce(['made elsewhere']);
  await listing.reached;
  const adopt = jest.spyOn(keys, 'adopt');
  await restore().finally(listing.release);
  await keys.refresh();
  expect(adopt.mock.calls).toEqual([[[]]]);
});

test('a change that MySQL loses before Redis has it is not acknowledged', async () => {
  const { app, backUp, changes } = await everyChange();
  for (const { name, send } of changes) {
    const stopLosing = loseCommits(app, await backUp());
    expect([name, await send()]).toEqual([name, 503]);
    stopLosing();
    await until(async () => expect(await send()).toBeLessThan(300));
  }
});

test('an acknowledged change is in Redis, however slow the copy', async () => {
  const { app, backUp, changes, state } = await everyChange();
  const mirror = app.get(Mirror);
  const put = mirror.put.bind(mirror);
  for (const { name, send } of changes) {
    const restore = await backUp();
    let isAnswered = false;
    const slow = jest.spyOn(mirror, 'put').mockImplementation(async (...args) => {
      await sleep(SLOW_COPY_MS);
      if (!isAnswered) await put(...args);
    });
    expect(await send()).toBeLessThan(300);
    isAnswered = true;
    const changed = await state();
    await restore();
    slow.mockRestore();
    await Promise.all([app.get(Programs).recover(), app.get(KeyMirror).sync()]);
    expect([name, await state()]).toEqual([name, changed]);
  }
});

test('a replica builds on the changes that MySQL has lost, although it never saw them', async () => {
  const { replica, program, backUp } = await backedUp(own);
  const { api, app } = await own.deployment.start();
  const restore = await backUp();
  const unmute = mute(app, [
    [Programs, 'reload'],
    [ProgramMirror, 'compare'],
    [Keys, 'reload'],
    [KeyMirror, 'compare'],
  ]);
  await replica.api.ok('PATCH', program.path, { lateDays: 3 });
  await replica.api.ok('PUT', '/v1/programs/first', { timeZone: 'UTC' });
  await replica.api.ok('POST', '/v1/keys', { name: 'first' });
  await replica.stop();
  await restore();
  unmute();

  await Promise.all([
    api.program(program.id).setClock('2026-04-03'),
    api.ok('PUT', '/v1/programs/second', { timeZone: 'UTC' }),
    api.ok('POST', '/v1/keys', { name: 'second' }),
  ]);
  await Promise.all([app.get(Programs).recover(), app.get(KeyMirror).sync()]);
  expect(await api.ok('GET', program.path)).toMatchObject({
    lateDays: 3,
    clock: expect.stringContaining('2026-04-03'),
  });
  const { items: programs } = await api.ok('GET', '/v1/programs');
  expect(programs.map(({ id }) => id)).toEqual(expect.arrayContaining(['first', 'second']));
  expect((await api.ok('GET', '/v1/keys')).items.map(({ name }) => name)).toEqual(['first', 'second']);
});
