import { createHmac } from 'node:crypto';
import { parseDay, WEEKDAYS, type RuleBook } from '@daymark/rules';
import type { ProgramSettings } from './settings';

function minuteOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function toRuleBook(settings: ProgramSettings, secret: Uint8Array): RuleBook {
  const { rewards } = settings;
  return {
    timeZone: settings.timeZone,
    dayStartMinute: minuteOf(settings.dayStartsAt),
    restDays: WEEKDAYS.flatMap((name, index) => (settings.restDays.includes(name) ? index : [])),
    startsOn: settings.startsOn === null ? null : parseDay(settings.startsOn),
    endsOn: settings.endsOn === null ? null : parseDay(settings.endsOn),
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
}
