import { Outbox } from '@daymark/member-store';
import fc from 'fast-check';
import { daysFrom } from '../support/api';
import { useService } from '../support/deployment';

const HOUR_MS = 3_600_000;
const START = Date.parse('2026-10-28T05:00:00Z');
const ZONES = ['Pacific/Kiritimati', 'Asia/Kolkata', 'Europe/Berlin', 'America/New_York', 'Pacific/Honolulu'];
/** More than a list holds. The first few do more than check in. */
const USERS = Array.from({ length: 240 }, (_, i) => `u${i}`);
const BUSY_USERS = 10;
/** These follow the busy users, and are merged into them. */
const GUESTS = 5;
const MONTHS = ['2026-10', '2026-11'];
const DAILY = { period: 'day', days: 1 };

const service = useService();
const dayAt = (instant) => new Date(instant).toISOString().slice(0, 10);

const ACTIONS = {
  undo: async (user) => user.send('DELETE', `/check-ins/${(await user.get()).today}`),
  freeze: (user) => user.request('freezes', { free: true }),
  makeUp: (user, now, n) => user.request('make-ups', { day: dayAt(now - n * 24 * HOUR_MS), free: true }),
  excuse: (user, now, n) => {
    const [from, to] = [n - 3, n - 2].map((days) => dayAt(now + days * 24 * HOUR_MS));
    return user.request('excuses', { from, to, reason: 'ill' });
  },
  block: (user) => user.send('PUT', '/block', { reason: 'bot' }),
  unblock: (user) => user.send('DELETE', '/block'),
  merge: (user, _now, n) => user.request('merges', { from: USERS[BUSY_USERS + n] }),
  travel: (user, _now, n) => user.send('PUT', '/time-zone', { timeZone: ZONES[n] }),
  late: (user, now, n) => user.checkIn({ at: new Date(now - (1 + n * n * 5) * HOUR_MS), timeZone: ZONES[n] }),
};

const step = fc.record({
  waitHours: fc.integer({ min: 6, max: 27 }),
  absent: fc.uniqueArray(fc.nat(USERS.length - 1), { minLength: 10, maxLength: 120, size: 'max' }),
  actions: fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(BUSY_USERS - 1), fc.nat(4)), {
    minLength: 8,
    maxLength: 16,
  }),
  archives: fc.boolean(),
  losesLists: fc.constantFrom(false, false, false, true),
});

function weekAround(day, weekStartsOn) {
  let start = Date.parse(day);
  while (!new Date(start).toUTCString().toLowerCase().startsWith(weekStartsOn)) start -= 24 * HOUR_MS;
  return daysFrom(dayAt(start), dayAt(start + 6 * 24 * HOUR_MS));
}

/** The days that count for a user, by their calendar. */
async function readDays(user) {
  const months = await Promise.all(MONTHS.map((month) => user.get(`/calendar/${month}`)));
  return months.flatMap(({ days }) =>
    days.filter(({ state }) => ['checked', 'made_up'].includes(state)).map(({ day }) => day),
  );
}

/** Each user's value on each board, by the member routes alone. `checked` has the days of the plain check-ins. */
async function readValues(program, checked, day, weekStartsOn) {
  const week = weekAround(day, weekStartsOn);
  const values = { streak: new Map(), week: new Map(), month: new Map(), total: new Map() };
  const blockedUsers = new Set();
  await Promise.all(
    USERS.map(async (userId, index) => {
      const user = program.user(userId);
      const { streak, totalDays, blocked } = await user.get();
      if (blocked) blockedUsers.add(userId);
      if (blocked) return Object.values(values).forEach((board) => board.set(userId, 0));
      const days = index < BUSY_USERS + GUESTS ? await readDays(user) : [...checked.get(userId)];
      values.streak.set(userId, streak.current);
      values.total.set(userId, totalDays);
      values.week.set(userId, days.filter((own) => week.includes(own)).length);
      values.month.set(userId, days.filter((own) => own.startsWith(day.slice(0, 7))).length);
    }),
  );
  return { values, blocked: blockedUsers };
}

function naiveRank(values, userId) {
  const value = values.get(userId);
  return { rank: value === 0 ? null : 1 + [...values.values()].filter((other) => other > value).length, value };
}

async function expectBoard(program, board, values, blocked) {
  const { items } = await program.get(`/leaderboards/${board}`);
  const best = [...values.values()].filter((value) => value > 0).sort((a, b) => b - a);
  expect(items.map(({ value }) => value)).toEqual(best.slice(0, 100));
  expect(items).toEqual(items.map(({ userId }) => ({ userId, ...naiveRank(values, userId) })));
  expect(new Set(items.map(({ userId }) => userId)).size).toBe(items.length);

  const friends = new Map([...values].slice(0, BUSY_USERS + 2));
  const ranks = await Promise.all([...friends.keys()].map((id) => program.get(`/leaderboards/${board}/users/${id}`)));
  expect(ranks).toEqual([...friends.keys()].map((userId) => naiveRank(values, userId)));
  const among = [...friends.keys()].map((userId) => ({ userId, ...naiveRank(friends, userId) }));
  const answer = await program.get(`/leaderboards/${board}?user=${[...friends.keys()].join('&user=')}`);
  expect(new Set(answer.items)).toEqual(new Set(among.filter(({ userId }) => !blocked.has(userId))));
}

/** Walks back through the calendars of each pair. A period is a list of days. */
async function expectSharedStreaks(program, blocked, since, { streakBy, weekStartsOn }) {
  const friends = USERS.slice(0, BUSY_USERS + 2);
  const states = new Map();
  for (const userId of friends) {
    for (const month of MONTHS) {
      const { days } = await program.user(userId).get(`/calendar/${month}`);
      for (const { day, state } of days) states.set(`${userId} ${day}`, state);
    }
  }
  const periodAround = (day) => (streakBy.period === 'day' ? [day] : weekAround(day, weekStartsOn));
  const periods = [...new Set(daysFrom(since, '2026-11-15').map((day) => periodAround(day).join()))].reverse();
  function naiveShared(...pair) {
    let current = 0;
    for (const days of pair.some((userId) => blocked.has(userId)) ? [] : periods) {
      const both = pair.map((userId) => {
        const own = days.split(',').map((day) => states.get(`${userId} ${day}`));
        const count = (...wanted) => own.filter((state) => wanted.includes(state)).length;
        if (count('checked', 'made_up') >= streakBy.days) return 'met';
        return count('open', 'frozen') > 0 || count('checked', 'made_up', 'excused') >= streakBy.days
          ? 'bridged'
          : 'missed';
      });
      if (both.includes('missed')) break;
      if (!both.includes('bridged')) current++;
    }
    return current;
  }
  for (const userId of friends) {
    const { items } = await program.user(userId).get(`/shared-streaks?since=${since}&user=${friends.join('&user=')}`);
    expect(items).toEqual(friends.map((friend) => ({ userId: friend, current: naiveShared(userId, friend) })));
  }
}

test.each([
  { seed: 1, weekStartsOn: 'sat', streakBy: DAILY },
  { seed: 2, endsOn: '2026-10-31', restDays: ['fri'], weekStartsOn: 'mon', streakBy: DAILY },
  { seed: 3, weekStartsOn: 'fri', streakBy: { period: 'week', days: 2 } },
])('boards and shared streaks agree with a naive reading of the members: %j', async ({ seed, ...settings }) => {
  const property = fc.asyncProperty(fc.array(fc.noBias(step), { minLength: 10, maxLength: 10 }), async (steps) => {
    const program = await service.api.createProgram({ clock: new Date(START), ...settings });
    let now = START;
    const checked = new Map(USERS.map((userId) => [userId, new Set()]));
    for (const { waitHours, absent, actions, archives, losesLists } of steps) {
      const items = USERS.map((userId, i) => ({ userId, timeZone: now === START ? ZONES[i % 20] : undefined }));
      const present = items.filter((_, i) => !absent.includes(i));
      const answers = await service.api.ok('POST', `${program.path}/check-ins`, { items: present });
      for (const [index, { day, status }] of answers.items.entries()) {
        if (status === 'checked_in') checked.get(present[index].userId).add(day);
      }
      for (const [name, user, n] of actions) {
        expect([200, 201, 204, 403, 409, 422]).toContain(
          (await ACTIONS[name](program.user(USERS[user]), now, n)).status,
        );
      }
      await service.app.get(Outbox).flushAll();
      if (losesLists) await service.deployment.redis.del(await service.deployment.keys('*:top:*'));
      now += waitHours * HOUR_MS;
      await program.setClock(new Date(now).toISOString());

      if (archives) await program.runJob('archive');

      const day = [dayAt(now), settings.endsOn ?? '9'].sort()[0];
      const { values: boards, blocked } = await readValues(program, checked, day, settings.weekStartsOn);
      await expectSharedStreaks(program, blocked, archives ? '2026-10-15' : '2026-10-30', settings);
      for (const [board, values] of Object.entries(boards)) {
        await expectBoard(program, board, values, blocked);
      }
    }
    expect(await service.deployment.value('SELECT COUNT(*) FROM board_count WHERE members <= 0')).toBe(0);
    expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
    expect(service.logs.join()).not.toContain('board_count');
  });
  await fc.assert(property, { seed, numRuns: 1, endOnFailure: true });
});
