import { useService } from '../support/deployment';

const service = useService();

test('each ending names the streak, the freezes and the missed days, across an archived month', async () => {
  const program = await service.api.createProgram({ clock: '2026-01-26T12:00:00Z', restDays: ['sun'] });
  const ann = program.user('ann');
  expect((await ann.get('/last-ending')).ending).toBeNull();
  await program.checkInDaily(['ann'], '2026-01-27', '2026-01-29');
  await ann.request('freezes', { free: true });
  await program.setClock('2026-01-31');
  expect((await ann.get('/last-ending')).ending).toBeNull();

  await program.checkInDaily(['ann'], '2026-02-04', '2026-02-05');
  await program.runJob('archive');
  expect((await ann.get('/last-ending')).ending).toEqual({
    streak: 3,
    firstDay: '2026-01-27',
    lastDay: '2026-01-29',
    frozenDays: ['2026-01-30'],
    missedDay: '2026-01-31',
    missedThrough: '2026-02-03',
    missedDays: 3,
  });
  await program.setClock('2026-02-07');
  expect((await ann.get('/last-ending')).ending).toMatchObject({
    streak: 2,
    frozenDays: [],
    missedDay: '2026-02-06',
    missedDays: 1,
  });

  const page = await ann.get('/endings?limit=1');
  expect(page.items).toEqual([(await ann.get('/last-ending')).ending]);
  expect(await ann.get(`/endings?cursor=${page.next}`)).toMatchObject({
    items: [{ streak: 3, frozenDays: ['2026-01-30'], missedDay: '2026-01-31', missedThrough: '2026-02-03' }],
    next: null,
  });
});

test('a preview tells what a sandbox then pays', async () => {
  const rewards = {
    cycle: [1, 5],
    afterCycle: 'hold',
    milestones: [{ streak: 7, points: 70 }],
    monthly: [{ days: 7, points: 9 }],
  };
  const settings = { timeZone: 'America/New_York', dayStartsAt: '04:00', rewards, freezes: { earnEvery: 10 } };
  const { days } = await service.api.ok('POST', '/v1/previews', { ...settings, endsOn: '2020-01-01' });
  const program = await service.api.createProgram({ ...settings, clock: '2026-03-01T12:00:00Z' });
  const paid = await program.checkInDaily(['ann'], '2026-03-01', '2026-03-30');
  expect(days.map(({ parts }) => parts.reduce((sum, { min }) => sum + min, 0))).toEqual(paid);
  expect(days.filter(({ earnsFreeze }) => earnsFreeze).map(({ streak }) => streak)).toEqual([10, 20]);
});

test('a preview gives both ends of a random reward', async () => {
  const { days } = await service.api.ok('POST', '/v1/previews', {
    timeZone: 'UTC',
    rewards: { cycle: [{ min: 0, max: 1e9, item: 'gem' }] },
  });
  expect(days[29].parts).toEqual([{ kind: 'daily', min: 0, max: 1e9, item: 'gem' }]);
});

test("the status goes by the program's own clock and day", async () => {
  const program = await service.api.createProgram({
    clock: '2026-03-01T19:00:00Z',
    timeZone: 'Asia/Tokyo',
    dayStartsAt: '05:00',
  });
  expect(await program.get('/status')).toEqual({
    now: '2026-03-01T19:00:00.000Z',
    today: '2026-03-01',
    nextDayAt: '2026-03-01T20:00:00.000Z',
    zoneRules: expect.stringMatching(/^20\d\d[a-z]$/),
    stores: { redis: 'up', mysql: 'up' },
    outbox: { backlog: expect.any(Number), lagSeconds: expect.any(Number) },
    journal: { entries: expect.any(Number), isWritable: true },
    archive: { through: '2026-02', isDue: false },
    mismatches: 0,
    tasks: expect.arrayContaining([expect.objectContaining({ name: 'archive', schedule: '*/5 * * * * *' })]),
  });
});
