import { fault } from '@daymark/common';
import { BACKWARD_RANGE, DayText, hundredths, text } from '@daymark/http';
import { COUNTERS, WEEKDAYS } from '@daymark/rules';
import { z } from 'zod';

export const Points = z.int().min(0).max(1e9);
const ItemCode = text(100);

const Goods = {
  item: ItemCode.optional().describe("A code of the app's own, such as a coupon."),
  freezes: z.int().min(0).max(366).optional().describe('As far as `freezes.max`.'),
  makeUpCards: z.int().min(0).max(10_000).optional(),
};

/** Where a reward gives goods, its `points` may be left out. */
function prize<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape & typeof Goods & { points: typeof Points }>>> {
  const withPoints = (given: unknown): unknown =>
    typeof given === 'object' && given !== null && Object.keys(Goods).some((name) => name in given)
      ? { points: 0, ...given }
      : given;
  return z.preprocess(withPoints, z.strictObject({ ...shape, points: Points, ...Goods }));
}

const Entry = z
  .union(
    [
      Points,
      prize({}),
      z
        .strictObject({ min: Points, max: Points, ...Goods })
        .refine(({ min, max }) => min <= max, fault('min_above_max', 'min is above max')),
      z.strictObject({
        oneOf: z
          .array(prize({ weight: z.number().positive().max(1e9) }))
          .min(1)
          .max(100),
      }),
    ],
    {
      error:
        'must be whole points from 0 to 1,000,000,000, { "points", "item" }, { "min", "max" } or { "oneOf": [{ "weight", "points" }] }',
    },
  )
  .meta({ id: 'RewardEntry' });

function distinct(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

const Reach = z.int().min(1).max(1e6).optional();

const Milestone = prize({
  streak: Reach,
  total: Reach.describe("Counted days in the member's life."),
  repeat: z
    .enum(['once', 'each_streak', 'every'])
    .optional()
    .describe('By default `once` in a life. `every` pays at each multiple.'),
})
  .refine(({ streak, total }) => (streak === undefined) !== (total === undefined), {
    path: ['streak'],
    ...fault('streak_or_total', 'or total is needed, but not both'),
  })
  .refine(({ total, repeat }) => total === undefined || repeat !== 'each_streak', {
    path: ['repeat'],
    ...fault('not_applicable', 'cannot be "each_streak" for a total'),
  });

const Boost = z
  .strictObject({
    name: text(100),
    from: DayText.optional(),
    to: DayText.optional(),
    weekdays: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional(),
    multiplier: hundredths(1, 100),
  })
  .refine(({ from, to }) => from === undefined || to === undefined || from <= to, BACKWARD_RANGE);

const TWO_FOR_ONE_COUNT = fault('repeated', 'has two bonuses for one count of days');

export const Rewards = z.strictObject({
  cycleBy: z
    .enum(COUNTERS)
    .optional()
    .describe(
      "What picks the cycle's entry: the streak, or the counted days so far. By default what the streak goes by.",
    ),
  cycle: z.array(Entry).min(1).max(1000).prefault([1, 2, 3, 4, 5, 6, 10]).describe('What each day pays.'),
  afterCycle: z.enum(['restart', 'hold']).default('restart').describe('`hold` keeps paying the last entry.'),
  newcomer: z
    .array(Entry)
    .max(1000)
    .prefault([])
    .describe("Takes the cycle's place for a member's first counted days."),
  milestones: z
    .array(Milestone)
    .max(200)
    .refine(
      (list) => distinct(list.map(({ streak, total, repeat = 'once' }) => [streak, total, repeat].join())),
      fault('repeated', 'has two milestones for one streak or total'),
    )
    .prefault([]),
  weekly: z
    .array(prize({ days: z.int().min(1).max(7) }))
    .refine((list) => distinct(list.map(({ days }) => days)), TWO_FOR_ONE_COUNT)
    .prefault([])
    .describe('Each pays once a week.'),
  monthly: z
    .array(prize({ days: z.union([z.int().min(1).max(31), z.literal('all')], { error: 'must be 1 to 31, or "all"' }) }))
    .refine((list) => distinct(list.map(({ days }) => days)), TWO_FOR_ONE_COUNT)
    .prefault([])
    .describe('Each pays once a month.'),
  boosts: z.array(Boost).max(200).prefault([]).describe("The largest that covers a day multiplies that day's reward."),
  outageMultiplier: hundredths(1, 10)
    .default(2)
    .describe('Multiplies the daily reward of a check-in queued while Redis is away.'),
});

export type Rewards = z.output<typeof Rewards>;

export const ItemName = z.union([text(200), z.record(z.string().regex(/^[a-z]{2,3}(-\w{2,8}){0,2}$/), text(200))], {
  error: 'must be a text, or a text for each language, as in { "en": "¥5 off", "zh": "5元券" }',
});

const Item = z.strictObject({
  name: ItemName.optional(),
  imageUrl: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL' })
    .max(2000)
    .optional(),
  stock: z.int().min(0).max(1e12).nullish().describe('How often it is given in all. Without one there is no limit.'),
});

export const Items = z
  .record(ItemCode, Item)
  .refine((items) => Object.keys(items).length <= 1000, fault('too_many', 'may have 1,000 items', { max: 1000 }));
