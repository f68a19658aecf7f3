import { until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();

/** Ann has checked in from Monday 1 March 2027 to Friday the 5th. */
async function annUnder(settings = {}) {
  const program = await service.api.createProgram({ clock: '2027-03-01T00:00:00Z', ...settings });
  await program.checkInDaily(['ann'], '2027-03-01', '2027-03-05');
  const change = (changed) => service.api.ok('PUT', program.path, { timeZone: 'UTC', ...changed });
  return { program, ann: program.user('ann'), change };
}

test('reopening an ended program costs no streak or freeze, on the board and in the feed too', async () => {
  const { program, ann, change } = await annUnder({ endsOn: '2027-03-05' });
  await ann.request('freezes', { free: true });
  await program.setClock('2027-03-19');
  await change({ endsOn: null });

  await until(async () =>
    expect((await program.get('/jobs')).items).toContainEqual(
      expect.objectContaining({ kind: 'resettle', state: 'done' }),
    ),
  );
  expect((await program.get('/leaderboards/streak')).items).toEqual([{ rank: 1, userId: 'ann', value: 5 }]);
  expect((await ann.checkIn()).body.member).toMatchObject({ streak: { current: 6 }, freezes: 1 });
  expect(new Set((await ann.states('2027-03')).slice(5, 18))).toEqual(new Set(['excused']));
  expect((await program.runJob('verify')).mismatches).toBe(0);

  await program.setClock('2027-03-22');
  await until(async () => {
    const timed = (await program.get('/events')).items.filter(({ type }) => /^(freeze.used|streak.broken)/.test(type));
    expect(timed.map(({ type, data }) => `${type} ${data.day}`)).toEqual([
      'freeze.used 2027-03-20',
      'streak.broken 2027-03-21',
    ]);
  });
});

test('a pause until a later start keeps the streaks', async () => {
  const { program, ann, change } = await annUnder();
  await change({ startsOn: '2027-04-01' });
  await program.setClock('2027-04-01');
  expect((await ann.checkIn()).body.member.streak.current).toBe(6);
});

test('an end that is set in the past excuses no day that was missed', async () => {
  const { program, ann, change } = await annUnder();
  await program.setClock('2027-03-08');
  await change({ endsOn: '2027-03-05' });
  await program.setClock('2027-03-10');
  expect((await ann.states('2027-03')).slice(5, 9)).toEqual(['missed', 'missed', 'excused', 'excused']);
});

test('rest days change from then on', async () => {
  const { program, ann, change } = await annUnder({ restDays: ['sat', 'sun'] });
  await program.checkInDaily(['ann'], '2027-03-08', '2027-03-08');
  await change({ restDays: ['tue'] });
  await program.checkInDaily(['ann'], '2027-03-10', '2027-03-12');
  await program.setClock('2027-03-14');
  expect((await ann.states('2027-03')).slice(5, 13).join(' ')).toBe(
    'excused excused checked excused checked checked checked missed',
  );
});

test('a move of the zone east excuses the day that it cuts short, and a move west reopens none', async () => {
  const { program, ann, change } = await annUnder();
  await program.setClock('2027-03-06T20:00:00Z');
  await change({ timeZone: 'Asia/Tokyo' });
  expect((await ann.checkIn()).body).toMatchObject({ day: '2027-03-07', member: { streak: { current: 6 } } });
  await change({ timeZone: 'America/Los_Angeles' });
  expect(await ann.get()).toMatchObject({ today: '2027-03-07', nextDayAt: '2027-03-08T08:00:00.000Z' });
});

test('no freeze is sold after the end', async () => {
  const { program, ann } = await annUnder({ endsOn: '2027-03-05', freezes: { price: 1 } });
  expect((await ann.request('freezes')).status).toBe(201);
  await program.setClock('2027-03-06');
  expect((await ann.request('freezes')).body.code).toBe('program_closed');
});

test('a missed day that a move west has opened again is excused when the change cuts it short', async () => {
  const program = await service.api.createProgram({ clock: '2026-03-02T04:00:00Z', dayStartsAt: '04:00' });
  const ann = program.user('ann');
  await ann.checkIn({ timeZone: 'Asia/Shanghai' });
  await program.setClock('2026-03-03T22:00:00Z');
  await ann.checkIn();
  await ann.send('PUT', '/time-zone', { timeZone: 'UTC' });
  await service.api.ok('PUT', program.path, { timeZone: 'UTC' });
  await program.setClock('2026-03-04');
  expect((await ann.states('2026-03')).slice(1, 4)).toEqual(['checked', 'excused', 'checked']);
  expect((await ann.get()).streak.current).toBe(2);
});
