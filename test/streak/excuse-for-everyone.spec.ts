import { until } from '../support/api';
import { useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const service = useService();
const OUTAGE = { from: '2027-03-01', to: '2027-03-01', reason: 'Our outage' };
const excuse = (program, body = OUTAGE, key = 'outage') =>
  service.api.send('POST', `${program.path}/excuses`, body, { 'idempotency-key': key });
const streaks = async (program) =>
  (await program.get('/leaderboards/streak')).items.map(({ userId, value }) => `${userId} ${value}`);

/** Three members who missed 1 March, after days that are archived since. One had a freeze. */
async function afterOutage() {
  const program = await service.api.createProgram({ clock: '2027-02-01T00:00:00Z' });
  await program.checkInDaily(['ann', 'bob', 'idle'], '2027-02-26', '2027-02-28');
  await program.user('bob').request('freezes', { free: true });
  await program.checkInDaily(['bob'], '2027-03-02', '2027-03-02');
  await program.setClock('2027-03-02T18:00:00Z');
  await program.runJob('archive');
  return program;
}

test('the next request sees it, and boards and events follow for those who ask nothing', async () => {
  const program = await afterOutage();
  expect((await excuse(program)).status).toBe(201);
  expect((await program.user('ann').checkIn()).body).toMatchObject({
    reward: { points: 4 },
    member: { streak: { current: 4 } },
  });
  expect(await program.user('bob').get()).toMatchObject({ freezes: 1, streak: { current: 4 } });
  expect((await program.user('bob').states('2027-03'))[0]).toBe('excused');
  expect(await program.get('/export?contents=balances')).toContain('idle,6,,0,0,3,3,3');

  await until(async () => expect(await streaks(program)).toEqual(['ann 4', 'bob 4', 'idle 3']));
  const restored = (await feedOf(service, program)).filter(({ type }) => type === 'streak.restored');
  expect(restored.map(({ userId, data }) => `${userId} ${data.streak}`).sort()).toEqual(['ann 3', 'idle 3']);
  expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
});

test('it is made once for a key, listed, and taken back', async () => {
  const program = await afterOutage();
  const [first, second] = await Promise.all([excuse(program), excuse(program)]);
  expect(second.body).toEqual(first.body);
  expect((await excuse(program, { ...OUTAGE, to: '2027-03-02' })).status).toBe(422);
  expect((await program.get('/excuses')).items).toEqual([
    { ...OUTAGE, id: first.body.id, at: '2027-03-02T18:00:00.000Z', by: 'admin' },
  ]);

  const withdraw = (id) => service.api.send('DELETE', `${program.path}/excuses/${id}`);
  expect([
    (await withdraw(first.body.id)).status,
    (await withdraw(first.body.id)).status,
    (await withdraw('x')).status,
  ]).toEqual([204, 204, 404]);
  expect((await program.get('/excuses')).items).toEqual([]);
  expect((await program.user('ann').get()).streak).toMatchObject({ current: 0, longest: 3 });
  expect(await program.user('bob').get()).toMatchObject({ freezes: 1, streak: { current: 1 } });
});

test('a make-up, a late check-in and a member’s own excuse also tell of the streak that they bring back', async () => {
  const program = await afterOutage();
  await program.user('ann').request('make-ups', { day: '2027-03-01', free: true });
  await program.user('bob').checkIn({ at: '2027-03-01T12:00:00Z' });
  await program.user('idle').request('excuses', OUTAGE);
  const restored = (await feedOf(service, program)).filter(({ type }) => type === 'streak.restored');
  expect(restored.map(({ userId, data }) => `${userId} ${data.streak}`)).toEqual(['ann 4', 'idle 3']);
});
