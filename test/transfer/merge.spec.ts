import { useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const service = useService();
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2027-02-20T00:00:00Z', ...settings });
const merge = (program, into, from, key?) => program.user(into).request('merges', { from }, key);

test('joins days across archived months, and pays each day and bonus once', async () => {
  const milestones = [
    { streak: 2, points: 100 },
    { streak: 6, points: 1000 },
  ];
  const program = await sandbox({ rewards: { cycle: [10], milestones } });
  await program.checkInDaily(['ann'], '2027-02-25', '2027-02-26');
  await program.checkInDaily(['ann', 'guest'], '2027-02-27', '2027-02-27');
  await program.checkInDaily(['guest'], '2027-02-28', '2027-03-02');
  await program.runJob('archive');

  const { body } = await merge(program, 'ann', 'guest');
  expect(body.entry).toMatchObject({ kind: 'merge', points: 30, user: 'guest' });
  expect(body.member).toMatchObject({ points: 1160, totalDays: 6, streak: { current: 6 }, checkedInToday: true });
  expect(await program.user('ann').ledgerSum()).toBe(1160);
  expect(await program.user('guest').get()).toMatchObject({ points: 0, totalDays: 0, firstDay: null });
  expect((await program.user('ann').checkIn()).body).toMatchObject({
    status: 'already_checked_in',
    reward: { points: 10 },
  });

  const events = (await feedOf(service, program)).filter(
    ({ type }) => type === 'ledger.entry' || type === 'streak.restored',
  );
  expect(
    events.map(({ userId, data }) => `${userId} ${data.kind ?? 'restored'} ${data.points ?? data.streak}`).sort(),
  ).toEqual(['ann merge 30', 'ann restored 6', 'guest merge -30', 'guest revoke -110']);
  expect((await program.get('/leaderboards/total')).items).toEqual([{ rank: 1, userId: 'ann', value: 6 }]);
  expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
});

test('a row of guests cannot earn one account the same day or bonus again', async () => {
  const program = await sandbox({ rewards: { cycle: [10], milestones: [{ streak: 1, points: 100 }] } });
  await program.checkInAll(['g1', 'g2', 'g3']);
  const answers = await Promise.all(['g1', 'g2', 'g3'].map((guest) => merge(program, 'new', guest)));
  expect(answers.map(({ body }) => body.entry.points).sort()).toEqual([0, 0, 110]);
});

test('two members who are merged into each other at once lose nothing', async () => {
  const program = await sandbox();
  for (const userId of ['a', 'b']) await program.user(userId).request('points', { amount: 50, reason: 'gift' });
  const answers = await Promise.all([merge(program, 'a', 'b'), merge(program, 'b', 'a')]);
  expect(answers.map(({ status }) => status)).toEqual([201, 201]);
  expect([(await program.user('a').get()).points, (await program.user('b').get()).points].sort()).toEqual([0, 100]);
});

test('a repeat leaves alone a guest who has come back, and the guest’s old token has ended', async () => {
  const program = await sandbox();
  const guest = program.user('guest');
  const { token } = (await guest.send('POST', '/tokens', {})).body;
  await guest.checkIn({ timeZone: 'Asia/Tokyo' });
  await guest.request('excuses', { from: '2027-02-21', to: '2027-02-22', reason: 'ill' });
  const first = await merge(program, 'ann', 'guest', 'sign-in');
  expect((await service.api.as(token).send('GET', guest.path)).status).toBe(401);

  await guest.checkIn();
  expect((await merge(program, 'ann', 'guest', 'sign-in')).body).toEqual(first.body);
  expect((await guest.get()).totalDays).toBe(1);
  await program.setClock('2027-02-23');
  await program.runJob('rebuild');
  expect(await program.user('ann').get()).toMatchObject({ timeZone: 'Asia/Tokyo', streak: { current: 1 } });
  const { items } = await service.api.ok('GET', `/v1/audit?program=${program.id}&action=member.merged`);
  expect(items).toMatchObject([{ userId: 'ann', from: 'guest' }]);
});

test('a member cannot be merged into themselves, and a block cannot be merged away', async () => {
  const program = await sandbox();
  await program.checkInAll(['bot']);
  await program.user('bot').send('PUT', '/block', { reason: 'bot' });
  expect((await merge(program, 'ann', 'ann')).status).toBe(400);
  expect((await merge(program, 'ann', 'bot')).body.code).toBe('member_blocked');
  expect((await program.user('bot').get()).points).toBe(1);
});
