import { RedisCalm } from '@daymark/events';
import { until } from '../support/api';
import { useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const service = useService();
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2027-03-01T00:00:00Z', ...settings });
const weekly = () => sandbox({ streakBy: { period: 'week', days: 3 } });

async function timed(program) {
  const events = (await feedOf(service, program)).filter(({ type }) => /^(streak|freeze)\./.test(type));
  return events.map(({ userId, type, data }) => `${data.day} ${userId} ${type}`).sort();
}
const expectTimed = (program, expected) => until(async () => expect(await timed(program)).toEqual(expected));

test('a weekly streak is reminded only when each day is needed, and ends with its week', async () => {
  const program = await weekly();
  await program.checkInDaily(['ann', 'bob', 'mute'], '2027-03-01', '2027-03-03');
  await program.user('bob').request('freezes', { free: true });
  await program.user('mute').send('PUT', '/reminder', { at: null });
  await program.checkInDaily(['bob'], '2027-03-08', '2027-03-08');
  await program.setClock('2027-03-12T20:00:00Z');
  const friday = '2027-03-12 ann streak.at_risk';
  await expectTimed(program, [friday]);

  await program.setClock('2027-03-13T20:00:00Z');
  await expectTimed(program, [friday, '2027-03-13 bob streak.at_risk']);
  await program.checkInAll(['bob']);
  await program.setClock('2027-03-14T20:00:00Z');
  const reminders = [friday, '2027-03-13 bob streak.at_risk', '2027-03-14 bob streak.at_risk'];
  await expectTimed(program, reminders);

  await program.setClock('2027-03-15T00:00:00Z');
  const endings = ['2027-03-14 ann streak.broken', '2027-03-14 bob freeze.used', '2027-03-14 mute streak.broken'];
  await expectTimed(program, [...reminders, ...endings].sort());
  expect((await program.get('/leaderboards/streak')).items).toEqual([{ rank: 1, userId: 'bob', value: 1 }]);
  expect((await program.user('ann').get('/last-ending')).ending).toMatchObject({ streak: 1, missedDay: '2027-03-14' });
  expect((await program.user('ann').get('/repair')).days).toEqual(['2027-03-12', '2027-03-13', '2027-03-14']);
  expect((await program.runJob('verify')).mismatches).toBe(0);
});

test('a month that ends short is judged by its days, although it is archived first', async () => {
  const program = await sandbox({ streakBy: { period: 'month', days: 2 } });
  await program.checkInDaily(['ann', 'bob'], '2027-03-30', '2027-04-01');
  await program.user('ann').request('excuses', { from: '2027-04-05', to: '2027-04-05', reason: 'ill' });
  const calm = jest.spyOn(service.app.get(RedisCalm), 'isCalm', 'get').mockReturnValue(false);
  await program.setClock('2027-05-03');
  await program.runJob('archive');
  expect((await program.checkInAll(['ann', 'bob'])).map(({ member }) => member.streak.current)).toEqual([1, 0]);
  calm.mockRestore();
});

test('what a streak goes by is fixed once there is a member', async () => {
  const program = await weekly();
  const patch = (body) => service.api.send('PATCH', program.path, body);
  expect((await patch({ weekStartsOn: 'sun' })).body.rewards.cycleBy).toBe('week');
  await program.checkInAll(['ann']);
  for (const body of [{ weekStartsOn: 'mon' }, { streakBy: { days: 2 } }])
    expect((await patch(body)).body.code).toBe('calendar_is_fixed');
});

test('a member is reminded at their own time, or not at all', async () => {
  const program = await sandbox();
  await program.checkInDaily(['back', 'early', 'late', 'mute'], '2027-03-01', '2027-03-01');
  const { token } = (await program.user('early').send('POST', '/tokens', {})).body;
  const early = service.api.as(token).program(program.id).user('early');
  expect((await early.send('PUT', '/reminder', { at: '08:00' })).body.remindAt).toBe('08:00');
  await program.user('late').send('PUT', '/reminder', { at: '23:00' });
  for (const userId of ['back', 'mute']) await program.user(userId).send('PUT', '/reminder', { at: null });
  const reminded = (...userIds) =>
    expectTimed(
      program,
      userIds.map((userId) => `2027-03-02 ${userId} streak.at_risk`),
    );

  await program.setClock('2027-03-02T08:00:00Z');
  await reminded('early');
  await program.setClock('2027-03-02T21:00:00Z');
  expect((await program.user('back').send('DELETE', '/reminder')).body.remindAt).toBe('20:00');
  await reminded('back', 'early');
  await program.setClock('2027-03-02T23:00:00Z');
  await reminded('back', 'early', 'late');
});
