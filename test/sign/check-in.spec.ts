import { daysFrom, until } from '../support/api';
import { damageable } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();
const sandbox = (clock, settings = {}) => service.api.createProgram({ clock, ...settings });

test('a check-in pays once, and a repeat tells what it paid', async () => {
  const ann = (await sandbox('2026-06-30T20:00:00Z', { timeZone: 'Asia/Tokyo', rewards: { cycle: [7] } })).user('ann');
  const member = {
    userId: 'ann',
    timeZone: 'Asia/Tokyo',
    today: '2026-07-01',
    checkedInToday: true,
    nextDayAt: '2026-07-01T15:00:00.000Z',
    firstDay: '2026-07-01',
    streak: { current: 1, longest: 1, expiresAt: '2026-07-02T15:00:00.000Z' },
    totalDays: 1,
    monthDays: 1,
    freezes: 0,
    makeUpCards: 0,
    makeUpsLeft: 3,
    goal: null,
    remindAt: '20:00',
    blocked: false,
    points: 7,
    expiring: null,
  };
  const [first, second] = [await ann.checkIn(), await ann.checkIn()];
  expect([first.status, second.status]).toEqual([201, 200]);
  const reward = { points: 7, parts: [{ kind: 'daily', points: 7 }] };
  expect(first.body).toEqual({ status: 'checked_in', day: '2026-07-01', reward, member });
  expect(second.body).toEqual({ status: 'already_checked_in', day: '2026-07-01', reward: first.body.reward, member });
  expect(await ann.get()).toEqual(member);
});

test('taps on two replicas at once pay once', async () => {
  const other = await service.deployment.start();
  const program = await sandbox('2026-02-01T10:00:00Z');
  const users = [program.user('a'), other.api.program(program.id).user('a')];
  const answers = await Promise.all(Array.from({ length: 60 }, (_, i) => users[i % 2].checkIn()));
  expect(answers.map(({ status }) => status).sort()).toEqual([...Array(59).fill(200), 201]);
  expect(await users[1].ledger()).toMatchObject([{ kind: 'daily', points: 1, day: '2026-02-01' }]);
  await other.stop();
});

test('a check-in reaches MySQL by itself, and reading stores nothing', async () => {
  const program = await sandbox('2026-02-03T10:00:00Z');
  await program.user('reader').get('/calendar/2026-02');
  await program.user('writer').checkIn();
  const rows =
    'SELECT CAST(user_id AS CHAR) AS id, month, sign_record, sign_days FROM user_sign JOIN program ON `key` = program_key WHERE id = ?';
  await until(async () =>
    expect(await service.deployment.query(rows, [program.id])).toEqual([
      { id: 'writer', month: 202602, sign_record: 4, sign_days: 1 },
    ]),
  );
  expect(await service.deployment.value("SELECT COUNT(*) FROM member WHERE user_id = 'reader'")).toBe(0);
});

test('a multiplier is exact, and applies to the daily reward alone', async () => {
  const rewards = { cycle: [{ points: 100, item: 'coupon' }], milestones: [{ streak: 1, points: 10, item: 'badge' }] };
  const ann = (await sandbox('2026-02-01T10:00:00Z', { rewards })).user('ann');
  const parts = [
    { kind: 'daily', points: 115, item: 'coupon' },
    { kind: 'milestone', points: 10, item: 'badge' },
  ];
  expect((await ann.checkIn({ multiplier: 1.15 })).body.reward).toEqual({ points: 125, parts });
  expect(await ann.ledger(1)).toMatchObject(parts.toReversed());
});

test('random rewards cover their range, and differ between programs', async () => {
  const users = Array.from({ length: 300 }, (_, i) => `u${i}`);
  const draw = async () => {
    const program = await sandbox('2026-02-01T10:00:00Z', { rewards: { cycle: [{ min: 3, max: 6 }] } });
    return (await program.checkInAll(users)).map(({ reward }) => reward.points);
  };
  const [first, second] = [await draw(), await draw()];
  expect([...new Set(first)].sort()).toEqual([3, 4, 5, 6]);
  expect(second).not.toEqual(first);
});

test('new settings apply from then on, and a milestone below the best never pays', async () => {
  const program = await sandbox('2026-03-01T00:00:00Z', { rewards: { cycle: [1] } });
  await program.checkInDaily(['a'], '2026-03-01', '2026-03-04');
  const rewards = {
    cycle: [2],
    milestones: [3, 5].map((streak) => ({ streak, points: 100 })),
    monthly: [{ days: 2, points: 50 }],
  };
  await service.api.ok('PUT', program.path, { timeZone: 'UTC', rewards });
  expect(await program.checkInDaily(['a'], '2026-03-06', '2026-03-10')).toEqual([2, 2, 2, 2, 102]);
  expect(await program.user('a').ledgerSum()).toBe(114);
});

test('the strip shows the cycle that today is in', async () => {
  const program = await sandbox('2026-03-01T00:00:00Z', {
    rewards: { cycle: [1, { min: 2, max: 2 }, { points: 3, item: 'box' }] },
  });
  const strip = async () => (await program.user('a').get('/cycle')).items.map(({ state }) => state);
  expect((await program.user('a').get('/cycle')).items).toEqual([
    { position: 1, state: 'today', day: '2026-03-01', points: 1 },
    { position: 2, state: 'ahead', day: '2026-03-02', min: 2, max: 2 },
    { position: 3, state: 'ahead', day: '2026-03-03', points: 3, item: 'box' },
  ]);
  await program.checkInDaily(['a'], '2026-03-01', '2026-03-02');
  await program.setClock('2026-03-03');
  expect(await strip()).toEqual(['done', 'done', 'today']);
  await program.user('a').checkIn();
  expect(await strip()).toEqual(['done', 'done', 'done']);
  await program.setClock('2026-03-04');
  expect(await strip()).toEqual(['today', 'ahead', 'ahead']);
});

test('a program takes check-ins between its dates, and then its streaks stand still', async () => {
  const program = await sandbox('2026-04-30T12:00:00Z', { startsOn: '2026-05-01', endsOn: '2026-05-03' });
  const ann = program.user('ann');
  expect(await ann.checkIn()).toMatchObject({ status: 409, body: { code: 'program_closed' } });
  await program.checkInDaily(['ann', 'bob'], '2026-05-01', '2026-05-02');
  await program.checkInDaily(['ann'], '2026-05-03', '2026-05-03');
  await program.setClock('2026-09-01');
  expect(await ann.checkIn()).toMatchObject({ status: 409, body: { code: 'program_closed' } });
  expect((await ann.get()).streak).toEqual({ current: 3, longest: 3, expiresAt: null });
  expect((await program.user('bob').get()).streak.current).toBe(0);
});

test('a date that a zone skipped does not break a streak', async () => {
  const program = await sandbox('2011-12-29T22:00:00Z', { timeZone: 'Pacific/Apia' });
  await program.user('a').checkIn();
  await program.setClock('2011-12-30T22:00:00Z');
  expect((await program.user('a').checkIn()).body).toMatchObject({
    day: '2011-12-31',
    member: { streak: { current: 2 } },
  });
});

test("a batch applies one user's items oldest first, and answers in the order given", async () => {
  const program = await sandbox('2026-05-10T12:00:00Z');
  const past = daysFrom('2026-05-08', '2026-05-09').map((day) => ({ userId: 12, at: `${day}T01:00:00Z` }));
  const items = [{ userId: '12' }, ...past.reverse(), { userId: 'b', at: '2026-01-01T00:00:00Z' }, { userId: '12' }];
  expect((await service.api.ok('POST', `${program.path}/check-ins`, { items })).items).toMatchObject([
    { status: 'checked_in', reward: { points: 3 } },
    { status: 'checked_in', reward: { points: 2 } },
    { status: 'checked_in', reward: { points: 1 } },
    { status: 'refused', code: 'too_late' },
    { status: 'already_checked_in', member: { points: 6 } },
  ]);
});

test('a member without a zone is read in the one that the caller assumes', async () => {
  const program = await sandbox('2026-05-10T20:00:00Z');
  const todayIn = async (zone) => (await program.user('a').get(`?timeZone=${zone}`)).today;
  expect(await todayIn('Asia/Tokyo')).toBe('2026-05-11');
  expect((await program.user('a').checkIn({ timeZone: 'europe/paris' })).body.member.timeZone).toBe('Europe/Paris');
  expect(await todayIn('Asia/Tokyo')).toBe('2026-05-10');
});

test('the calendar, the strip and the bonuses are read in the assumed zone too', async () => {
  const program = await sandbox('2026-05-09T12:00:00Z', { rewards: { milestones: [{ streak: 5, points: 9 }] } });
  const ann = program.user('ann');
  await ann.checkIn();
  await program.setClock('2026-05-11T01:00:00Z');
  const inNewYork = (path) => ann.send('GET', `${path}?timeZone=America/New_York`).then(({ body }) => body);
  expect((await inNewYork('/calendar/2026-05')).days[9]).toEqual({ day: '2026-05-10', state: 'open' });
  expect((await inNewYork('/cycle')).items[1]).toMatchObject({ state: 'today', day: '2026-05-10' });
  expect((await inNewYork('/bonuses')).items).toMatchObject([{ target: 5, progress: 1 }]);
});

test('a program without user zones ignores them', async () => {
  const ann = (await sandbox('2026-05-10T20:00:00Z', { userTimeZones: false })).user('ann');
  expect((await ann.checkIn({ timeZone: 'Asia/Tokyo' })).body).toMatchObject({
    day: '2026-05-10',
    member: { timeZone: 'UTC' },
  });
});

test('five years of history make the record that a check-in handles only a few bytes longer', async () => {
  const { program, getValue } = await damageable(service);
  const days = daysFrom('2021-01-01', '2025-12-31');
  await program.import(`user,date\nnovice,2025-12-31\n${days.map((day) => `veteran,${day}`).join('\n')}`);
  const [, veteran] = await program.checkInAll(['novice', 'veteran']);
  expect(veteran.member.streak.current).toBe(days.length + 1);
  expect((await getValue('veteran')).length - (await getValue('novice')).length).toBeLessThanOrEqual(5);
});
