import { PROGRAM_TABLES } from '@daymark/database';
import { until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();

test('the first start creates "daily" with the defaults, and what is read can be sent back', async () => {
  const daily = await service.api.ok('GET', '/v1/programs/daily');
  expect(daily).toEqual({
    id: 'daily',
    clock: null,
    timeZone: 'UTC',
    dayStartsAt: '00:00',
    restDays: [],
    userTimeZones: true,
    startsOn: null,
    endsOn: null,
    lateDays: 7,
    remindAt: '20:00',
    streakBy: { period: 'day', days: 1 },
    weekStartsOn: 'mon',
    points: { expire: null },
    items: {},
    rewards: {
      cycle: [1, 2, 3, 4, 5, 6, 10],
      cycleBy: 'streak',
      afterCycle: 'restart',
      newcomer: [],
      milestones: [],
      weekly: [],
      monthly: [],
      boosts: [],
      outageMultiplier: 2,
    },
    freezes: { max: 2, price: 20, earnEvery: null },
    makeUp: { windowDays: 7, price: 10, maxPerMonth: 3, paysDaily: false },
  });
  expect(await service.api.send('PUT', '/v1/programs/daily', daily)).toMatchObject({ status: 200, body: daily });
});

test.each([
  [{ timeZone: undefined }, 'timeZone'],
  [{ dayStartsAt: '24:00' }, 'dayStartsAt'],
  [{ restDays: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] }, 'restDays'],
  [{ startsOn: '2026-02-02', endsOn: '2026-02-01' }, 'endsOn'],
  [{ rewards: { cycle: [] } }, 'rewards.cycle'],
  [{ rewards: { cycle: [1, { min: 5, max: 4 }] } }, 'rewards.cycle[1]'],
  [{ rewards: { milestones: [1, 2].map((points) => ({ streak: 3, points })) } }, 'rewards.milestones'],
  [{ freezes: { limit: 1 } }, 'freezes.limit'],
])('the settings %j are refused', async (settings, field) => {
  const answer = await service.api.send('PUT', '/v1/programs/bad', { timeZone: 'UTC', ...settings });
  expect(answer).toMatchObject({ status: 400, body: { errors: [{ field }] } });
});

test('programs are listed in pages', async () => {
  for (const id of ['a1', 'a2', 'a3']) await service.api.ok('PUT', `/v1/programs/${id}`, { timeZone: 'UTC' });
  const first = await service.api.ok('GET', '/v1/programs?limit=2');
  const second = await service.api.ok('GET', `/v1/programs?limit=2&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(['a1', 'a2', 'a3', 'daily']);
});

test("only a sandbox's clock moves, only forward, and other replicas follow", async () => {
  const other = await service.deployment.start();
  const sandbox = await service.api.createProgram({ clock: '2026-01-02T00:00:00Z' });
  const setClock = async (path, now) => (await service.api.send('PUT', `${path}/clock`, { now })).body.code;
  const todayElsewhere = async () => (await other.api.program(sandbox.id).user('a').get()).today;
  expect(await todayElsewhere()).toBe('2026-01-02');
  expect(await setClock(sandbox.path, '2026-01-01T23:59:59Z')).toBe('clock_moves_forward_only');
  expect(await setClock('/v1/programs/daily', '2099-01-01T00:00:00Z')).toBe('not_a_sandbox');
  await sandbox.setClock('2026-01-09');
  await until(async () => expect(await todayElsewhere()).toBe('2026-01-09'));
  await other.stop();
});

test('a removed program leaves nothing behind, and a new one with its id starts empty', async () => {
  const { api, deployment } = service;
  const program = await api.createProgram({ rewards: { milestones: [{ streak: 1, points: 5 }] } });
  const key = await deployment.value('SELECT `key` FROM program WHERE id = ?', [program.id]);
  await program.user('a').checkIn();
  await program.user('a').ledger();
  expect((await api.send('DELETE', `${program.path}?confirm=other`)).status).toBe(400);
  expect((await api.send('DELETE', `${program.path}?confirm=${program.id}`)).status).toBe(204);
  await api.ok('PUT', program.path, { timeZone: 'UTC' });
  expect((await program.user('a').get()).totalDays).toBe(0);

  const tables = await deployment.query(
    "SELECT table_name AS name FROM information_schema.columns WHERE table_schema = DATABASE() AND column_name = 'program_key'",
  );
  expect(tables.map(({ name }) => name).sort()).toEqual(PROGRAM_TABLES.toSorted());
  await until(async () => {
    for (const { name } of tables)
      expect(await deployment.value(`SELECT COUNT(*) FROM ${name} WHERE program_key = ?`, [key])).toBe(0);
    expect(await deployment.keys(`*:p${key}:*`)).toEqual([]);
  });
});
