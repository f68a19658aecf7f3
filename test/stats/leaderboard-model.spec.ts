import { Outbox } from '@daymark/member-store';
import fc from 'fast-check';
import { useService } from '../support/deployment';

const HOUR_MS = 3_600_000;
const START = Date.parse('2026-10-28T05:00:00Z');
const ZONES = ['Pacific/Kiritimati', 'Asia/Kolkata', 'Europe/Berlin', 'America/New_York', 'Pacific/Honolulu'];
/** More than a list holds. The first few do more than check in. */
const USERS = Array.from({ length: 240 }, (_, i) => `u${i}`);
const BUSY_USERS = 10;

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
  losesLists: fc.constantFrom(false, false, false, true),
});

/** Each user's value on each board, by the member routes alone. */
async function readValues(program, month) {
  const values = { streak: new Map(), month: new Map(), total: new Map() };
  await Promise.all(
    USERS.map(async (userId) => {
      const user = program.user(userId);
      const { streak, totalDays, monthDays, today, blocked } = await user.get();
      if (blocked) return Object.values(values).forEach((board) => board.set(userId, 0));
      values.streak.set(userId, streak.current);
      values.total.set(userId, totalDays);
      values.month.set(userId, today.startsWith(month) ? monthDays : (await user.get(`/calendar/${month}`)).count);
    }),
  );
  return values;
}

function naiveRank(values, userId) {
  const value = values.get(userId);
  return { rank: value === 0 ? null : 1 + [...values.values()].filter((other) => other > value).length, value };
}

async function expectBoard(program, board, values) {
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
  expect(new Set(answer.items)).toEqual(new Set(among.filter(({ rank }) => rank !== null)));
}

test.each([
  { seed: 1, endsOn: null, restDays: [] },
  { seed: 2, endsOn: '2026-10-31', restDays: ['fri'] },
])('boards agree with a naive ranking of the members: %j', async ({ seed, ...settings }) => {
  const property = fc.asyncProperty(fc.array(fc.noBias(step), { minLength: 10, maxLength: 10 }), async (steps) => {
    const program = await service.api.createProgram({ clock: new Date(START), ...settings });
    let now = START;
    for (const { waitHours, absent, actions, losesLists } of steps) {
      const items = USERS.map((userId, i) => ({ userId, timeZone: now === START ? ZONES[i % 20] : undefined }));
      await service.api.ok('POST', `${program.path}/check-ins`, { items: items.filter((_, i) => !absent.includes(i)) });
      for (const [name, user, n] of actions) {
        expect([200, 201, 204, 403, 409, 422]).toContain(
          (await ACTIONS[name](program.user(USERS[user]), now, n)).status,
        );
      }
      await service.app.get(Outbox).flushAll();
      if (losesLists) await service.deployment.redis.del(await service.deployment.keys('*:top:*'));
      now += waitHours * HOUR_MS;
      await program.setClock(new Date(now).toISOString());

      const month = [dayAt(now), settings.endsOn ?? '9'].sort()[0].slice(0, 7);
      for (const [board, values] of Object.entries(await readValues(program, month))) {
        await expectBoard(program, board, values);
      }
    }
    expect(await service.deployment.value('SELECT COUNT(*) FROM board_count WHERE members <= 0')).toBe(0);
    expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
    expect(service.logs.join()).not.toContain('board_count');
  });
  await fc.assert(property, { seed, numRuns: 1, endOnFailure: true });
});
