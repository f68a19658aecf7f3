import { createHmac, hash } from 'node:crypto';
import { WEEKDAYS, type RuleBook } from '@daymark/rules';
import { minuteOf, withCalendar, type CalendarHistory, type ProgramExcuse, type Timeless } from './calendar-history';
import { toBoosts, toEntries, toSteps } from './reward-steps';
import { cycleByOf, ProgramSettings } from './settings';

/** What a program's rules rest on beside its settings. */
export interface Past {
  readonly history?: CalendarHistory;
  readonly excuses?: readonly ProgramExcuse[];
  /** How often each item has been given. */
  readonly given?: ReadonlyMap<string, number>;
}

export function stockAfter(given: Past['given'], { items }: ProgramSettings): Map<string, number> {
  const stocked = Object.entries(items).flatMap(([code, { stock }]) =>
    typeof stock === 'number' ? [[code, stock] as const] : [],
  );
  return new Map(stocked.map(([code, stock]) => [code, stock - (given?.get(code) ?? 0)]));
}

export function toRuleBook(
  settings: ProgramSettings,
  secret: Uint8Array,
  { history = [], excuses = [], given }: Past = {},
): RuleBook {
  const { rewards } = settings;
  const daily = {
    cycleBy: cycleByOf(settings),
    cycle: toEntries(rewards.cycle),
    newcomer: toEntries(rewards.newcomer),
  };
  const terms: Timeless = {
    streakBy: settings.streakBy,
    weekStart: WEEKDAYS.indexOf(settings.weekStartsOn),
    userTimeZones: settings.userTimeZones,
    lateDays: settings.lateDays,
    remindMinute: settings.remindAt === null ? null : minuteOf(settings.remindAt),
    ...daily,
    afterCycle: rewards.afterCycle,
    steps: toSteps(rewards, daily),
    boosts: toBoosts(rewards),
    stock: stockAfter(given, settings),
    outageMultiplier: rewards.outageMultiplier,
    freezes: settings.freezes,
    makeUp: settings.makeUp,
    draw: drawing(secret),
  };
  return withCalendar(terms, settings, history, excuses);
}

function drawing(secret: Uint8Array): RuleBook['draw'] {
  const prefix = Buffer.from(secret).toString('hex');
  return (userId, day, salt) => {
    // A range keeps its HMAC, so that a day pays the same in every release. One hash takes a fifth of the time.
    const digest =
      salt === undefined
        ? createHmac('sha256', secret).update(`${day}:${userId}`).digest('hex')
        : hash('sha256', `${prefix}${day}${salt}:${userId}`);
    return parseInt(digest.slice(0, 12), 16) / 2 ** 48;
  };
}
