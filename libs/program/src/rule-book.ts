import { createHmac } from 'node:crypto';
import type { Calendar, RuleBook } from '@daymark/rules';
import { minuteOf, withCalendar, type CalendarHistory, type ProgramExcuse } from './calendar-history';
import type { ProgramSettings } from './settings';

export function toRuleBook(
  settings: ProgramSettings,
  secret: Uint8Array,
  history: CalendarHistory = [],
  excuses: readonly ProgramExcuse[] = [],
): RuleBook {
  const { rewards } = settings;
  const terms: Omit<RuleBook, keyof Calendar> = {
    userTimeZones: settings.userTimeZones,
    lateDays: settings.lateDays,
    remindMinute: settings.remindAt === null ? null : minuteOf(settings.remindAt),
    cycle: rewards.cycle.map((entry) => (typeof entry === 'number' ? { points: entry } : entry)),
    afterCycle: rewards.afterCycle,
    milestones: rewards.milestones
      .map(({ streak, ...bonus }) => ({ reach: streak, ...bonus }))
      .sort((a, b) => a.reach - b.reach),
    monthly: rewards.monthly.map(({ days, ...bonus }) => ({ reach: days, ...bonus })),
    outageMultiplier: rewards.outageMultiplier,
    freezes: settings.freezes,
    makeUp: settings.makeUp,
    draw: (userId, day) => createHmac('sha256', secret).update(`${day}:${userId}`).digest().readUIntBE(0, 6) / 2 ** 48,
  };
  return withCalendar(terms, settings, history, excuses);
}
