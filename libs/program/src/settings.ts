import { addFault, fault, TimeZone } from '@daymark/common';
import { DayText, matching } from '@daymark/http';
import { WEEKDAYS, type Counter, type Period } from '@daymark/rules';
import { z } from 'zod';
import { Items, Points, Rewards } from './reward-settings';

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

export const TimeOfDay = matching(/^([01]\d|2[0-3]):[0-5]\d$/, fault('not_a_time', 'must be a time of day, as HH:MM'));

const SHORTEST = { day: 1, week: 7, month: 28 };
const LONGEST = { week: 7, month: 31 };

const StreakBy = z
  .strictObject({ period: z.enum(['day', 'week', 'month']).default('day'), days: z.int().min(1).default(1) })
  .superRefine(({ period, days }, context) => {
    const [max, message] = [SHORTEST[period], 'may be 1 for a day, up to 7 for a week, and up to 28 for a month'];
    if (days > max) addFault(context, fault('too_big', message, { max }), ['days']);
  })
  .describe('The streak counts periods in a row that have so many counted days.');

export function cycleByOf(settings: { streakBy: { period: Period }; rewards: { cycleBy?: Counter } }): Counter {
  const { period } = settings.streakBy;
  return settings.rewards.cycleBy ?? (period === 'day' ? 'streak' : period);
}

const MAX_EXPIRY = { month: 120, year: 10 };

const Expiry = z
  .strictObject({ endOf: z.enum(['month', 'year']), after: z.int().min(0) })
  .superRefine(({ endOf, after }, context) => {
    const max = MAX_EXPIRY[endOf];
    if (after > max) addFault(context, fault('too_big', 'may be 120 months or 10 years at most', { max }), ['after']);
  })
  .describe('Points can be used through the last day of the `after`-th month or year after their own.');

export const ProgramSettings = z
  .strictObject({
    timeZone: TimeZone,
    dayStartsAt: TimeOfDay.default('00:00'),
    restDays: z
      .array(z.enum(WEEKDAYS))
      .refine((days) => new Set(days).size < 7, fault('no_day_left', 'must leave a day to check in'))
      .default([]),
    weekStartsOn: z.enum(WEEKDAYS).default('mon'),
    streakBy: StreakBy.prefault({}),
    userTimeZones: z.boolean().default(true).describe("If false, a request's `timeZone` is ignored."),
    startsOn: DayText.nullable().default(null),
    endsOn: DayText.nullable().default(null),
    lateDays: z.int().min(0).max(3660).default(7).describe("How many days back a check-in's `at` may reach."),
    remindAt: TimeOfDay.nullable()
      .default('20:00')
      .describe('The local time of `streak.at_risk` events. Null sends none.'),
    rewards: Rewards.prefault({}),
    items: Items.default({}),
    points: z.strictObject({ expire: Expiry.nullable().default(null) }).prefault({}),
    freezes: Freezes.prefault({}),
    makeUp: MakeUp.prefault({}),
  })
  .refine(({ startsOn, endsOn }) => startsOn === null || endsOn === null || startsOn <= endsOn, {
    path: ['endsOn'],
    ...fault('before_start', 'is before startsOn'),
  })
  .overwrite((settings) => ({ ...settings, rewards: { ...settings.rewards, cycleBy: cycleByOf(settings) } }))
  .superRefine(({ streakBy: { period }, restDays, rewards: { cycleBy, cycle } }, context) => {
    if (period !== 'day' && restDays.length > 0)
      addFault(context, fault('needs_daily_streak', `must be empty where the streak goes by the ${period}`), [
        'restDays',
      ]);
    if (period !== 'day' && cycleBy === 'streak')
      addFault(context, fault('needs_daily_streak', `cannot be "streak" where that goes by the ${period}`), [
        'rewards',
        'cycleBy',
      ]);
    if ((cycleBy === 'week' || cycleBy === 'month') && cycle.length > LONGEST[cycleBy]) {
      const message = `has more entries than a ${cycleBy} has days`;
      addFault(context, fault('longer_than_period', message, { max: LONGEST[cycleBy] }), ['rewards', 'cycle']);
    }
  });

export type ProgramSettings = z.output<typeof ProgramSettings>;

export const ProgramId = matching(
  /^[a-z0-9][a-z0-9-]{0,39}$/,
  fault('not_a_program_id', 'must be 1 to 40 lower-case letters, digits or hyphens, and not start with a hyphen'),
);
