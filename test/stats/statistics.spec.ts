import { RedisAway } from '@daymark/redis';
import { Shards } from '../../libs/member-store/src/redis/shards';
import { daysFrom, until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
afterEach(() => jest.restoreAllMocks());

const shift = (day, by) => new Date(Date.parse(day) + by * 86_400_000).toISOString().slice(0, 10);
const USERS = Array.from({ length: 12 }, (_, i) => `u${i}`);

/** Works the statistics out from each member's own days. */
async function expectExact(program, from, to) {
  const members = await Promise.all(
    USERS.map(async (id) =>
      (await program.user(id).get('/export')).days.filter(({ state }) => state !== 'frozen').map(({ day }) => day),
    ),
  );
  const days = daysFrom(from, to);
  const count = (test) => members.filter(test).length;
  const stats = (name) => program.get(`/stats/${name}?from=${from}&to=${to}`);
  await until(async () => {
    expect((await stats('daily')).items).toEqual(
      days.map((day) => ({
        day,
        members: count((own) => own.includes(day)),
        newMembers: count((own) => own[0] === day),
      })),
    );
    expect(await stats('active')).toEqual({
      any: count((own) => days.some((day) => own.includes(day))),
      every: count((own) => days.every((day) => own.includes(day))),
    });
    expect((await stats('retention')).items).toEqual(
      days.map((day) => {
        const back = (later) => count((own) => own[0] === day && own.includes(shift(day, later)));
        return { day, size: back(0), returned: { 1: back(1), 7: back(7), 30: back(30) } };
      }),
    );
  });
}

test('statistics are exact after imports, make-ups, undo, an erasure and a rebuild, and from MySQL alone', async () => {
  const program = await service.api.createProgram({ clock: '2026-03-30T12:00:00Z' });
  const rows = USERS.flatMap((id, i) =>
    daysFrom(shift('2025-02-20', i * 33), '2026-03-29')
      .filter((_, n) => n % (1 + (i % 4)) === 0)
      .map((day) => `${id},${day}`),
  );
  await program.import(`user_id,date\n${rows.join('\n')}`);
  await program.checkInDaily(USERS.slice(0, 9), '2026-03-30', '2026-04-02');
  await program.user('u11').request('make-ups', { day: '2026-02-10', free: true });
  await program.user('u4').send('DELETE', '/check-ins/2026-04-02');
  await program.user('u8').send('DELETE', '');
  const expectAll = async () => {
    await expectExact(program, '2026-01-10', '2026-04-01');
    await expectExact(program, '2026-04-02', '2026-04-02');
    await expectExact(program, '2025-02-15', '2025-04-30');
  };
  await expectAll();
  await program.runJob('archive');
  await program.runJob('rebuild');
  await expectAll();

  const fromRedis = await program.get('/stats/active?from=2026-01-31&to=2026-04-01');
  expect(fromRedis).toEqual({ any: 11, every: 2 });
  jest.spyOn(service.app.get(Shards), 'within').mockRejectedValue(new RedisAway('down'));
  expect(await program.get('/stats/active?from=2026-01-31&to=2026-04-01')).toEqual(fromRedis);
  expect(await service.deployment.keys('*:x:*')).toEqual([]);
});

test('a member who returns after their first month is archived counts for their cohort', async () => {
  const program = await service.api.createProgram({ clock: '2026-01-31T12:00:00Z' });
  await program.checkInAll(['u0', 'u1']);
  await program.setClock('2026-02-07');
  await program.runJob('archive');
  for (const day of ['2026-02-07', '2026-03-02']) await program.checkInDaily(['u0'], day, day);
  await expectExact(program, '2026-01-30', '2026-02-01');
});

test("the spread of streaks, and one member's weekdays", async () => {
  const program = await service.api.createProgram({ clock: '2026-06-01T12:00:00Z', restDays: ['sun'] });
  await program.checkInDaily(['a', 'lapsed'], '2026-06-01', '2026-06-02');
  await program.checkInDaily(['a', 'b'], '2026-06-08', '2026-06-09');
  await program.checkInAll(['c']);
  await until(async () =>
    expect((await program.get('/stats/streaks')).items).toEqual([
      { streak: 1, members: 1 },
      { streak: 2, members: 2 },
    ]),
  );
  const { weekdays, ...total } = await program.user('a').get('/weekdays?from=2020-01-01&to=2030-01-01');
  expect(total).toEqual({ count: 4, missed: 4 });
  expect(weekdays.map(({ weekday, count, missed }) => `${weekday} ${count} ${missed}`)).toEqual([
    'mon 2 0',
    'tue 2 0',
    'wed 0 1',
    'thu 0 1',
    'fri 0 1',
    'sat 0 1',
    'sun 0 0',
  ]);
});
