import fc from 'fast-check';
import { dayText } from './naive-calendar';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** Both ends of the world, half hours, and clocks that change at midnight or by 30 minutes. */
const zone = fc.constantFrom(
  ...['UTC', 'Asia/Shanghai', 'Asia/Kathmandu', 'Europe/Berlin', 'America/Los_Angeles', 'America/St_Johns'],
  ...[
    'America/Havana',
    'America/Santiago',
    'America/Nuuk',
    'Australia/Lord_Howe',
    'Pacific/Kiritimati',
    'Pacific/Pago_Pago',
  ],
);

/** Shortly before clocks change, a month ends, or a leap day comes. */
export const start = fc
  .constantFrom('2026-03-02', '2026-03-24', '2026-08-30', '2026-09-27', '2026-10-20', '2026-12-24', '2028-02-22')
  .map(Date.parse);

const sometimes = (value) => fc.option(value, { nil: undefined, freq: 2 });
const goods = fc.oneof(
  { weight: 3, arbitrary: fc.constant({}) },
  { weight: 3, arbitrary: fc.constantFrom({ item: 'coupon' }, { item: 'badge' }, { item: 'phone' }) },
  fc.constantFrom({ freezes: 1 }, { makeUpCards: 2 }, { item: 'coupon', freezes: 2 }),
);
/** The model cannot roll, so the weights leave no doubt until the phones run out. */
const DRAW = {
  oneOf: [
    { weight: 1e9, points: 7, item: 'phone' },
    { weight: 1e-9, points: 2 },
  ],
};
const entry = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.nat(200), goods).map(([points, more]) => ({ points, ...more })) },
  fc.constant(DRAW),
);

const calendar = {
  timeZone: zone,
  dayStartsAt: fc.constantFrom('00:00', '00:00', '00:30', '02:30', '04:00', '23:30'),
  restDays: fc.constantFrom([], [], ['sun'], ['sat', 'sun']),
};
const points = fc.record({
  expire: fc.constantFrom(
    null,
    { endOf: 'month', after: 0 },
    { endOf: 'month', after: 1 },
    { endOf: 'year', after: 0 },
  ),
});

const bonuses = {
  afterCycle: fc.constantFrom('restart', 'hold'),
  cycleBy: fc.constantFrom('streak', 'streak', 'week', 'month', 'total'),
  milestones: fc.subarray([
    ...[2, 5, 9].map((streak) => ({ streak, points: 1000 * streak, item: { 5: 'medal' }[streak] })),
    { streak: 1, repeat: 'each_streak', points: 11 },
    { streak: 3, repeat: 'each_streak', points: 330, freezes: 1 },
    { streak: 2, repeat: 'every', points: 220, item: 'medal' },
    { total: 4, points: 440, makeUpCards: 1 },
    { total: 3, repeat: 'every', points: 33 },
  ]),
  weekly: fc.subarray([2, 4].map((days) => ({ days, points: 70 * days }))),
  monthly: fc.subarray([3, 8, 'all'].map((days, index) => ({ days, points: 900 * (index + 1) }))),
  boosts: fc.subarray([
    { name: 'weekend', weekdays: ['sat', 'sun'], multiplier: 1.15 },
    { name: 'spring', from: '2026-03-06', to: '2026-04-02', multiplier: 2 },
    { name: 'late', from: '2026-10-01', weekdays: ['sun', 'mon'], multiplier: 1.07 },
  ]),
};

/** Leaves out what makes no sense together. */
function coherent(all) {
  const { period } = all.streakBy;
  if (period === 'day') return all;
  const cycleBy = all.rewards.cycleBy === 'streak' ? period : all.rewards.cycleBy;
  return { ...all, restDays: [], rewards: { ...all.rewards, cycleBy } };
}

/** `endsIn` counts days from the day of the change, and may lie in the past. */
const settingsChange = fc.oneof(
  { weight: 3, arbitrary: fc.record({ endsIn: fc.option(fc.integer({ min: -3, max: 6 }), { freq: 2 }) }) },
  { weight: 3, arbitrary: fc.record(calendar, { requiredKeys: [] }) },
  { weight: 2, arbitrary: fc.record({ points }) },
  { weight: 2, arbitrary: fc.record({ rewards: fc.record(bonuses, { requiredKeys: [] }) }) },
);

export function changed(settings, { endsIn, rewards, ...fields }, now: number) {
  const endsOn = endsIn === undefined ? settings.endsOn : endsIn === null ? null : dayText(now / DAY_MS + endsIn);
  return coherent({ ...settings, ...fields, endsOn, rewards: { ...settings.rewards, ...rewards } });
}

export const settings = fc
  .record({
    ...calendar,
    endsOn: fc.constant(null),
    points,
    weekStartsOn: fc.constantFrom('mon', 'sun'),
    streakBy: fc.oneof(
      { weight: 3, arbitrary: fc.constant({ period: 'day', days: 1 }) },
      { weight: 2, arbitrary: fc.integer({ min: 1, max: 4 }).map((days) => ({ period: 'week', days })) },
      fc.constantFrom(2, 6).map((days) => ({ period: 'month', days })),
    ),
    items: fc.nat(4).map((stock) => ({ phone: { stock } })),
    lateDays: fc.constantFrom(3, 40),
    rewards: fc.record({
      cycle: fc.array(entry, { minLength: 1, maxLength: 7 }),
      newcomer: fc.array(entry, { maxLength: 3 }),
      ...bonuses,
    }),
    freezes: fc.record({
      max: fc.integer({ min: 0, max: 3 }),
      price: fc.constant(20),
      earnEvery: fc.constantFrom(null, 2, 3),
    }),
    makeUp: fc.record({
      windowDays: fc.constantFrom(3, 40),
      price: fc.constant(30),
      maxPerMonth: fc.integer({ min: 0, max: 4 }),
      paysDaily: fc.boolean(),
    }),
  })
  .map(coherent);

const multiplier = sometimes(fc.integer({ min: 0, max: 300 }).map((hundredths) => hundredths / 100));

/** Mostly about a day, so that streaks grow, and at times to the millisecond around a day's end. */
const waitMs = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(23, 24, 24, 25).map((hours) => hours * HOUR_MS) },
  { weight: 4, arbitrary: fc.integer({ min: 0, max: 60 }).map((quarters) => quarters * (HOUR_MS / 4)) },
  { weight: 2, arbitrary: fc.constantFrom(0, 1, HOUR_MS - 1) },
  { weight: 1, arbitrary: fc.integer({ min: 30, max: 120 }).map((hours) => hours * HOUR_MS) },
);

const agoMs = fc.oneof(
  fc.integer({ min: -400_000, max: 400_000 }),
  fc.integer({ min: 1, max: 200 }).map((hours) => hours * HOUR_MS),
);

const checkIn = fc.oneof(
  { weight: 7, arbitrary: fc.record({ multiplier }) },
  { weight: 2, arbitrary: fc.record({ timeZone: zone }) },
  { weight: 2, arbitrary: fc.record({ agoMs, timeZone: sometimes(zone), multiplier }) },
);

const named = (name, fields = {}) => fc.record({ name: fc.constant(name), ...fields });
const daysAgo = fc.oneof(fc.integer({ min: 0, max: 4 }), fc.integer({ min: 0, max: 45 }));

const payment = {
  payWith: fc.constantFrom('points', 'card', 'external'),
  free: fc.boolean(),
  price: fc.constantFrom(undefined, undefined, 30, 60),
};

const ownOperation = fc.oneof(
  { weight: 14, arbitrary: named('checkIn', { request: checkIn }) },
  {
    weight: 3,
    arbitrary: named('makeUp', { daysAgo, ...payment }),
  },
  { weight: 2, arbitrary: named('freeze', { free: fc.boolean() }) },
  { weight: 4, arbitrary: named('points', { amount: fc.constantFrom(-5000, -150, -30, 40, 400) }) },
  { weight: 3, arbitrary: named('refund', { index: fc.nat(3), amount: sometimes(fc.constantFrom(10, 35, 200)) }) },
  {
    weight: 2,
    arbitrary: named('excuse', { daysAgo: fc.integer({ min: -3, max: 8 }), length: fc.nat(4), isForAll: fc.boolean() }),
  },
  { weight: 2, arbitrary: named('undo') },
  { weight: 2, arbitrary: named('settings', { change: settingsChange }) },
  { weight: 1, arbitrary: named('withdraw', { index: fc.nat(3) }) },
  { weight: 2, arbitrary: named('repair', payment) },
  { weight: 1, arbitrary: named('reminder', { at: fc.constantFrom('08:00', null, undefined) }) },
  { weight: 1, arbitrary: named('cards') },
  { weight: 1, arbitrary: named('move', { timeZone: zone }) },
);

const operation = fc.oneof(
  { weight: 25, arbitrary: ownOperation },
  { weight: 5, arbitrary: ownOperation.map((own) => ({ ...own, who: 'guest' })) },
  named('merge'),
);

const pause = fc.oneof({ weight: 3, arbitrary: waitMs }, fc.constant(0));
const daily = named('checkIn', { request: fc.constant({}) });
const guestsDaily = daily.map((own) => ({ ...own, who: 'guest' }));
const zoneHop = fc.tuple(fc.constantFrom(0, 1000), named('checkIn', { request: fc.record({ timeZone: zone }) }));
/** Short, so that most of a plan can still earn. */
const whileBlocked = fc
  .tuple(
    pause,
    fc.array(fc.tuple(pause, fc.oneof({ weight: 8, arbitrary: operation }, named('block'))), { maxLength: 4 }),
  )
  .map(([waitMs, steps]) => [[waitMs, { name: 'block' }], ...steps, [0, { name: 'unblock' }]]);
const episode = fc.oneof(
  { weight: 20, arbitrary: fc.tuple(fc.tuple(pause, operation)) },
  fc.array(zoneHop, { minLength: 2, maxLength: 4 }),
  whileBlocked,
  { weight: 4, arbitrary: fc.tuple(fc.tuple(pause, daily), fc.tuple(fc.constant(0), guestsDaily)) },
);

/** Pairs of a wait and an operation, with now and then a burst of zone changes or a block. */
export const plan = fc.array(episode, { minLength: 20, maxLength: 50, size: 'max' }).map((episodes) => episodes.flat());
