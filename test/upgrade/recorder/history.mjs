// What the recorded installation went through, and what it is asked afterwards.

export const CLUB = '/v1/programs/club';
const ENDED = '/v1/programs/spring';
const LIVE = '/v1/programs/daily';
const MEMBERS = ['ann', 'bob', 'cat', 'dan', 'eve', '李雷', 'gone', 'outboxed', 'queued'];
const BOARDS = ['streak', 'month', 'total'];

export const member = (userId, program = CLUB) => `${program}/users/${encodeURIComponent(userId)}`;

function daysFrom(first, count) {
  return Array.from({ length: count }, (_, i) => new Date(Date.parse(first) + i * 864e5).toISOString().slice(0, 10));
}

/** A sandbox that stands at 4 June 2026, with May and earlier months archived. Gives the writes that had a key. */
export async function runClub(api) {
  const keyed = [];
  const write = async (userId, route, body) => {
    const request = { path: `${member(userId)}/${route}`, body, key: `order-${keyed.length + 1}` };
    keyed.push(request);
    await api.call('POST', request.path, body, { 'idempotency-key': request.key });
  };
  const checkIn = (userId, body) => api.call('POST', `${member(userId)}/check-ins`, body);

  await api.call('PUT', CLUB, {
    timeZone: 'Asia/Shanghai',
    dayStartsAt: '04:00',
    clock: '2025-03-10T06:00:00Z',
    rewards: {
      cycle: [10, 20, { points: 30, item: 'coupon' }, 40],
      milestones: [{ streak: 5, points: 100, item: 'badge' }],
      monthly: [{ days: 6, points: 50 }],
    },
    freezes: { max: 2, price: 20, earnEvery: 7 },
  });
  await checkIn('ann');
  const balances = 'user_id,points,time_zone,freezes,make_up_cards\neve,500,Europe/Paris,1,2\n';
  await api.finish(CLUB, await api.call('POST', `${CLUB}/imports`, balances));

  const absent = { bob: ['05-29'], cat: ['05-30'], dan: ['05-28', '05-29'], eve: ['06-01', '06-02', '06-03'] };
  const zones = { 李雷: 'America/Los_Angeles', dan: 'SystemV/EST5' };
  const happenings = {
    '05-27': async () => {
      await write('bob', 'freezes', {});
      await write('dan', 'excuses', { from: '2026-05-28', to: '2026-05-29', reason: '病假 "flu"' });
    },
    '05-31': () => write('cat', 'make-ups', { day: '2026-05-30' }),
    '06-01': async () => {
      await write('ann', 'points', { amount: 75, reason: 'birthday' });
      await write('ann', 'points', { amount: -120, reason: 'mug' });
      await api.call('PUT', `${member('李雷')}/time-zone`, { timeZone: 'Asia/Tokyo' });
    },
    '06-02': () => write('cat', 'make-up-cards', { count: 2 }),
    '06-03': async () => {
      await api.call('DELETE', `${member('bob')}/check-ins/2026-06-03`);
      await write('dan', 'excuses', { from: '2026-06-04', to: '2026-06-10', reason: 'holiday' });
      await api.call('DELETE', member('gone'));
    },
  };
  for (const day of daysFrom('2026-05-25', 10)) {
    await api.call('PUT', `${CLUB}/clock`, { now: `${day}T10:00:00Z` });
    for (const userId of MEMBERS) {
      const timeZone = day === '2026-05-25' ? zones[userId] : undefined;
      if (!absent[userId]?.includes(day.slice(5))) await checkIn(userId, { timeZone });
    }
    await happenings[day.slice(5)]?.();
  }
  await api.call('POST', `${member('ann')}/read-marks/news`, { set: [1, 70_000] });
  await api.call('PUT', `${CLUB}/clock`, { now: '2026-06-04T10:00:00Z' });
  await write('eve', 'make-ups', { day: '2026-06-03', payWith: 'card' });
  await api.finish(CLUB, await api.call('POST', `${CLUB}/jobs`, { kind: 'archive' }));
  return keyed;
}

/** A sandbox with rest days that ended on 7 April 2026, and one check-in on the real clock. */
export async function runOtherPrograms(api) {
  const settings = { timeZone: 'UTC', restDays: ['sun'], startsOn: '2026-04-01', endsOn: '2026-04-07' };
  await api.call('PUT', ENDED, { ...settings, clock: '2026-04-01T12:00:00Z' });
  for (const day of daysFrom('2026-04-01', 7).filter((day) => day !== '2026-04-05')) {
    await api.call('PUT', `${ENDED}/clock`, { now: `${day}T12:00:00Z` });
    await api.call('POST', `${member('ann', ENDED)}/check-ins`);
  }
  await api.call('PUT', `${ENDED}/clock`, { now: '2026-04-20T12:00:00Z' });
  await api.call('POST', `${member('ann', LIVE)}/check-ins`);
}

export const FEEDS = [CLUB, ENDED, LIVE].map((program) => `${program}/events?limit=1000`);

export const READS = [
  '/v1/keys',
  ...[CLUB, ENDED, LIVE].flatMap((program) => [program, ...BOARDS.map((board) => `${program}/leaderboards/${board}`)]),
  ...MEMBERS.flatMap((userId) =>
    ['', '/calendar/2026-05', '/calendar/2026-06', '/ledger?limit=100'].map((path) => member(userId) + path),
  ),
  ...['/calendar/2025-03', '/read-marks/news'].map((path) => member('ann') + path),
  ...['', '/calendar/2026-04', '/ledger'].map((path) => member('ann', ENDED) + path),
  ...['', '/ledger'].map((path) => member('ann', LIVE) + path),
  `${CLUB}/stats/daily?from=2026-05-25&to=2026-06-04`,
  `${CLUB}/stats/retention?from=2026-05-25&to=2026-05-26`,
  `${CLUB}/stats/streaks`,
];
