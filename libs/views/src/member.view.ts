import { DayText, formatInstant, InstantText, TextOrNull } from '@daymark/http';
import { timeOf } from '@daymark/program';
import {
  countedIn,
  countOf,
  endOf,
  expiryOf,
  formatDay,
  hasCheckedIn,
  isBlocked,
  isDaily,
  lastDayOf,
  longestOf,
  makeUpsLeft,
  monthOf,
  periodOf,
  remindMinuteOf,
  todayOf,
  zoneOf,
  type Day,
  type Member,
  type RuleBook,
  type RuleContext,
  type UserId,
} from '@daymark/rules';
import { z } from 'zod';

export const Expiring = z.object({ points: z.int(), on: DayText.describe('The last day on which they can be used.') });

export const MemberView = z
  .object({
    userId: z.string(),
    timeZone: z.string(),
    today: DayText,
    checkedInToday: z.boolean(),
    nextDayAt: InstantText,
    firstDay: DayText.nullable().describe('Null for a user who has never checked in.'),
    streak: z.object({
      current: z.int(),
      longest: z.int(),
      expiresAt: InstantText.nullable().describe(
        'When the streak ends without another check-in, freezes and excused days counted. Null at 0, and if the program ends first.',
      ),
    }),
    goal: z
      .object({ from: DayText, to: DayText, days: z.int(), done: z.int() })
      .nullable()
      .describe(
        "Where the streak goes by weeks or months: today's period, the days that it needs, and those that it has.",
      ),
    totalDays: z.int(),
    monthDays: z.int(),
    freezes: z.int(),
    makeUpCards: z.int(),
    makeUpsLeft: z.int().describe('In this month.'),
    remindAt: TextOrNull.describe("The member's own time, else the program's. Null: no reminder."),
    points: z.int(),
    blocked: z.boolean().describe('A blocked member cannot check in, buy or spend, and is on no leaderboard.'),
    expiring: Expiring.nullable().describe('The points that expire next.'),
  })
  .meta({ id: 'Member' });

export const Stale = z
  .literal(true)
  .optional()
  .describe('Present while Redis is away: the latest check-ins may be missing.');

export type MemberView = z.infer<typeof MemberView>;

/** The member is settled. */
export function showMember(userId: UserId, member: Member, today: Day, rules: RuleBook): MemberView {
  const expiresAt = expiryOf(member, rules);
  const [lot] = member.lots;
  const remindMinute = remindMinuteOf(member, rules);
  return {
    userId,
    timeZone: zoneOf(member, rules),
    today: formatDay(today),
    checkedInToday: hasCheckedIn(member, today),
    nextDayAt: formatInstant(endOf(today, member.zone, rules)),
    firstDay: member.firstDay === null ? null : formatDay(member.firstDay),
    streak: {
      current: member.streak,
      longest: longestOf(member),
      expiresAt: expiresAt === null ? null : formatInstant(expiresAt),
    },
    goal: isDaily(rules) ? null : showGoal(member, today, rules),
    totalDays: member.totalDays,
    monthDays: countOf(member.months, monthOf(today)),
    freezes: member.freezes,
    makeUpCards: member.makeUpCards,
    makeUpsLeft: makeUpsLeft(member, today, rules),
    remindAt: remindMinute === null ? null : timeOf(remindMinute),
    points: member.points,
    blocked: isBlocked(member),
    expiring: lot ? { points: lot.points, on: formatDay(lastDayOf(lot.through)) } : null,
  };
}

function showGoal(member: Member, today: Day, rules: RuleBook): MemberView['goal'] {
  const period = periodOf(today, rules);
  return {
    from: formatDay(period.from),
    to: formatDay(period.to),
    days: rules.streakBy.days,
    done: countedIn(member, period).length,
  };
}

export function showMemberAt(member: Member, { userId, now, rules }: RuleContext): MemberView {
  return showMember(userId, member, todayOf(member, now, rules), rules);
}
