import { randomUUID } from 'node:crypto';
import { Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { Outbox } from '@daymark/member-store';
import { FastPath } from '../../libs/member-store/src/fast/fast-path';
import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { MonthRepository } from '../../libs/member-store/src/mysql/month.repository';
import { daysFrom } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2027-03-01T00:00:00Z', ...settings });
const naming = (userIds) => new URLSearchParams(userIds.map((userId) => ['user', userId])).toString();
const uuids = (count) => Array.from({ length: count }, () => randomUUID());
afterEach(() => jest.restoreAllMocks());

async function shared(program, userId, friends, since?) {
  const { items } = await program
    .user(userId)
    .get(`/shared-streaks?${naming(friends)}${since ? `&since=${since}` : ''}`);
  expect(items.map((item) => item.userId)).toEqual(friends);
  return items.map(({ current }) => current);
}

async function phoneOf(program, userId, body) {
  const { token } = await service.api.ok('POST', `${program.user(userId).path}/tokens`, body);
  return { token, get: (path) => service.api.as(token).send('GET', program.path + path) };
}

test('a miss ends a shared streak, while a frozen, excused or open day only adds nothing', async () => {
  const program = await sandbox();
  const friends = ['steady', 'missed', 'frozen', 'ill', 'blocked'];
  await program.checkInDaily(['ann', ...friends], '2027-03-01', '2027-03-02');
  await program.user('frozen').request('freezes', { free: true });
  await program.user('ill').request('excuses', { from: '2027-03-03', to: '2027-03-03', reason: 'ill' });
  await program.checkInDaily(['ann', 'steady', 'blocked'], '2027-03-03', '2027-03-03');
  await program.checkInDaily(['ann', ...friends], '2027-03-04', '2027-03-04');
  await program.checkInDaily(['ann'], '2027-03-05', '2027-03-05');
  await program.user('blocked').send('PUT', '/block', { reason: 'bot' });
  expect(await shared(program, 'ann', [...friends, 'nobody'])).toEqual([4, 1, 3, 3, 0, 0]);
  expect(await shared(program, 'ann', friends, '2027-03-02')).toEqual([3, 1, 2, 2, 0]);
  expect(await shared(program, 'ann', friends, '2027-03-06')).toEqual([0, 0, 0, 0, 0]);
  for (const userId of ['blocked', 'nobody']) expect(await shared(program, userId, ['ann'])).toEqual([0]);

  await program.user('missed').request('make-ups', { day: '2027-03-03', free: true });
  expect(await shared(program, 'missed', ['ann', 'frozen'])).toEqual([4, 3]);
});

test("friends share dates, and each date ends in its owner's zone", async () => {
  const program = await sandbox({ clock: '2027-03-01T12:00:00Z' });
  const [east, west] = [program.user('east'), program.user('west')];
  await east.checkIn({ timeZone: 'Asia/Tokyo' });
  await west.checkIn({ timeZone: 'Pacific/Honolulu' });
  for (const now of ['2027-03-02T00:00:00Z', '2027-03-03T09:59:59Z']) {
    await program.setClock(now);
    await east.checkIn();
    expect([await shared(program, 'east', ['west']), await shared(program, 'west', ['east'])]).toEqual([[1], [1]]);
  }
  await program.setClock('2027-03-03T10:00:00Z');
  expect(await shared(program, 'east', ['west'])).toEqual([0]);
});

test('a weekly program shares the weeks in which both met the goal, on whichever days', async () => {
  const program = await sandbox({ streakBy: { period: 'week', days: 2 } });
  await program.checkInDaily(['ann', 'short'], '2027-03-22', '2027-03-23');
  await program.checkInDaily(['bo'], '2027-03-27', '2027-03-28');
  await program.checkInDaily(['ann', 'short'], '2027-03-30', '2027-03-30');
  await program.checkInDaily(['ann', 'bo'], '2027-03-31', '2027-03-31');
  await program.checkInDaily(['bo'], '2027-04-02', '2027-04-02');
  await program.runJob('archive');
  expect(await shared(program, 'ann', ['bo', 'short'])).toEqual([2, 1]);
  await program.setClock('2027-04-05');
  expect(await shared(program, 'ann', ['bo', 'short'])).toEqual([2, 0]);
  expect(await shared(program, 'ann', ['bo'], '2027-04-01')).toEqual([1]);
});

test('long streaks take a few queries for all friends, also without Redis and after the end', async () => {
  const program = await sandbox({ endsOn: '2027-03-01' });
  const friends = uuids(40);
  const days = daysFrom('2025-09-01', '2027-03-01');
  const rows = [...friends, 'ann'].flatMap((userId, index) =>
    days.slice(userId === 'ann' ? 0 : -1 - 14 * index).map((day) => `${userId},${day}`),
  );
  expect((await program.import(['user_id,day', ...rows].join('\n'))).state).toBe('done');
  await program.setClock('2027-06-01');
  await program.runJob('archive');
  const expected = friends.map((_, index) => 1 + 14 * index);

  const months = jest.spyOn(service.app.get(MonthRepository), 'findBitmaps');
  expect(await shared(program, 'ann', friends)).toEqual(expected);
  expect(months).toHaveBeenCalledTimes(6);

  await service.app.get(Outbox).flushAll();
  jest.spyOn(service.app.get(FastPath), 'run').mockRejectedValue(new Unavailable());
  const members = jest.spyOn(service.app.get(MemberRepository), 'find');
  expect(await program.user('ann').get(`/shared-streaks?${naming(friends)}`)).toMatchObject({
    items: expected.map((current) => ({ current })),
    stale: true,
  });
  expect(members).toHaveBeenCalledTimes(1);
});

test('streaks that lie in the records need no MySQL', async () => {
  const program = await sandbox();
  await program.checkInDaily(['ann', 'bo'], '2027-03-01', '2027-03-02');
  jest.spyOn(service.app.get(Database), 'failIfAway').mockImplementation(() => {
    throw new Unavailable();
  });
  expect(await shared(program, 'ann', ['bo'])).toEqual([2]);
});

test.each([
  ['', 'user'],
  ['user=', 'user[0]'],
  [naming(uuids(501)), 'user'],
  ['user=bo&since=2027-02-30', 'since'],
  ['user=bo&since=0001-01-01', 'since'],
])('bad request %# names its field', async (query, field) => {
  const answer = await service.api.program('daily').user('ann').send('GET', `/shared-streaks?${query}`);
  expect(answer).toMatchObject({ status: 400, body: { errors: [{ field }] } });
});

test('a token asks about its friends and itself, and learns nothing else of them', async () => {
  const program = await sandbox();
  await program.checkInAll(['ann', 'bo', '7', 'stranger']);
  const [phone, lonely] = [
    await phoneOf(program, 'ann', { friends: ['bo', 7], readOnly: true }),
    await phoneOf(program, 'ann', {}),
  ];
  for (const path of ['/users/ann/shared-streaks', '/leaderboards/week']) {
    expect((await phone.get(`${path}?user=ann&user=bo&user=7`)).body.items).toHaveLength(3);
    expect(await phone.get(`${path}?user=bo&user=stranger`)).toMatchObject({
      status: 403,
      body: { detail: `"stranger" is not among the token's friends.` },
    });
    expect((await phone.get(`${path}?user=Bo`)).status).toBe(403);
    expect((await lonely.get(`${path}?user=bo`)).status).toBe(403);
  }
  for (const path of [
    '/leaderboards/week',
    '/leaderboards/week/users/bo',
    '/users/bo',
    '/users/bo/shared-streaks?user=ann',
  ])
    expect((await phone.get(path)).status).toBe(403);
});

test.each([
  ['UUIDs', uuids(500)],
  ['ids of 128 bytes', Array.from({ length: 500 }, (_, i) => String.fromCodePoint(0x1f300 + i).repeat(32))],
])('a token for 500 %s fits a header of 8 KiB, and asks about all at once on any replica', async (_, friends) => {
  const program = await sandbox();
  await program.checkInAll(['ann', ...friends.slice(0, 300)]);
  const { token } = await phoneOf(program, 'ann', { friends });
  expect(token.length).toBeLessThan(6000);
  const other = await service.deployment.start();
  const ask = async (path, userIds) =>
    (await other.api.as(token).ok('GET', `${program.path}${path}?${naming(userIds)}`)).items;
  const values = friends.map((_, index) => Number(index < 300));
  expect((await ask('/users/ann/shared-streaks', friends)).map(({ current }) => current)).toEqual(values);
  expect((await ask('/leaderboards/total', friends)).map(({ value }) => value)).toEqual(values);
  expect(await ask('/leaderboards/total', ['ann', ...friends])).toHaveLength(501);
  await other.stop();
});

test('too many friends get a problem that gives the limit, however many they are', async () => {
  const program = service.api.program('daily');
  const answers = [
    [400, await program.user('ann').send('POST', '/tokens', { friends: uuids(501) })],
    [400, await service.api.send('GET', `${program.path}/leaderboards/week?${naming(uuids(5000))}`)],
    [431, await service.api.send('GET', `${program.path}/leaderboards/week?${naming(uuids(7000))}`)],
    [431, await service.api.send('GET', `${program.path}/leaderboards/week?${naming(uuids(50_000))}`)],
  ];
  for (const [status, answer] of answers) {
    expect(answer).toMatchObject({ status, body: { status, detail: expect.stringContaining('up to 500 users') } });
    expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
  }
});
