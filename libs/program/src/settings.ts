import { TimeZone } from '@daymark/common';
import { DayText, hundredths, text } from '@daymark/http';
import { WEEKDAYS } from '@daymark/rules';
import { z } from 'zod';

const Points = z.int().min(0).max(1e9);
const Item = text(100).describe("A code of the app's own, such as a coupon.");
const TimeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time of day, as HH:MM');

const CycleEntry = z.union(
  [
    Points,
    z.strictObject({ points: Points, item: Item.optional() }),
    z
      .strictObject({ min: Points, max: Points, item: Item.optional() })
      .refine(({ min, max }) => min <= max, 'min is above max'),
  ],
  { error: 'must be whole points from 0 to 1,000,000,000, { "points", "item" } or { "min", "max" }' },
);

function distinct(values: number[]): boolean {
  return new Set(values).size === values.length;
}

const Rewards = z.strictObject({
  cycle: z
    .array(CycleEntry)
    .min(1)
    .max(1000)
    .default([1, 2, 3, 4, 5, 6, 10])
    .describe('What each day of a streak pays.'),
  afterCycle: z.enum(['restart', 'hold']).default('restart').describe('`hold` keeps paying the last entry.'),
  milestones: z
    .array(z.strictObject({ streak: z.int().min(1).max(1e6), points: Points, item: Item.optional() }))
    .max(200)
    .refine((list) => distinct(list.map(({ streak }) => streak)), 'has two milestones for one streak')
    .default([])
    .describe("Each pays once in a member's life."),
  monthly: z
    .array(z.strictObject({ days: z.int().min(1).max(31), points: Points, item: Item.optional() }))
    .refine((list) => distinct(list.map(({ days }) => days)), 'has two bonuses for one count of days')
    .default([])
    .describe('Each pays once a month.'),
  outageMultiplier: hundredths(1, 10)
    .default(2)
    .describe('Multiplies the daily reward of a check-in queued while Redis is away.'),
});

const Freezes = z.strictObject({
  max: z.int().min(0).max(366).default(2).describe('How many a member may hold. 0 turns freezes off.'),
  price: Points.default(20),
  earnEvery: z.int().min(1).max(1e6).nullable().default(null).describe('7 gives one at streak 7, 14, and so on.'),
});

const MakeUp = z.strictObject({
  windowDays: z.int().min(0).max(3660).default(7),
  price: Points.default(10),
  maxPerMonth: z.int().min(0).max(1000).default(3).describe('0 turns make-ups off.'),
  paysDaily: z.boolean().default(false),
});

const MAX_EXPIRY = { month: 120, year: 10 };

const Expiry = z
  .strictObject({ endOf: z.enum(['month', 'year']), after: z.int().min(0) })
  .refine(({ endOf, after }) => !(after > MAX_EXPIRY[endOf]), {
    path: ['after'],
    error: 'may be 120 months or 10 years at most',
  })
  .describe('Points can be used through the last day of the `after`-th month or year after their own.');

export const ProgramSettings = z
  .strictObject({
    timeZone: TimeZone,
    dayStartsAt: TimeOfDay.default('00:00'),
    restDays: z
      .array(z.enum(WEEKDAYS))
      .refine((days) => new Set(days).size < 7, 'must leave a day to check in')
      .default([]),
    userTimeZones: z.boolean().default(true).describe("If false, a request's `timeZone` is ignored."),
    startsOn: DayText.nullable().default(null),
    endsOn: DayText.nullable().default(null),
    lateDays: z.int().min(0).max(3660).default(7).describe("How many days back a check-in's `at` may reach."),
    remindAt: TimeOfDay.nullable()
      .default('20:00')
      .describe('The local time of `streak.at_risk` events. Null sends none.'),
    rewards: Rewards.prefault({}),
    points: z.strictObject({ expire: Expiry.nullable().default(null) }).prefault({}),
    freezes: Freezes.prefault({}),
    makeUp: MakeUp.prefault({}),
  })
  .refine(({ startsOn, endsOn }) => startsOn === null || endsOn === null || startsOn <= endsOn, {
    path: ['endsOn'],
    error: 'is before startsOn',
  });

export type ProgramSettings = z.output<typeof ProgramSettings>;

export const ProgramId = z
  .string()
  .regex(
    /^[a-z0-9][a-z0-9-]{0,39}$/,
    'must be 1 to 40 lower-case letters, digits or hyphens, and not start with a hyphen',
  );
