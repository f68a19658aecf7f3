import type { Calendar } from './calendar/calendar';
import type { Day, UserId } from './calendar/days';

export type CycleEntry =
  | { readonly points: number; readonly item?: string }
  | { readonly min: number; readonly max: number; readonly item?: string };

export interface Bonus {
  /** The streak, or the month's count, that earns it. */
  readonly reach: number;
  readonly points: number;
  readonly item?: string;
}

/** One program's rules. */
export interface RuleBook extends Calendar {
  readonly userTimeZones: boolean;
  readonly lateDays: number;
  readonly remindMinute: number | null;
  readonly cycle: readonly CycleEntry[];
  readonly afterCycle: 'restart' | 'hold';
  readonly milestones: readonly Bonus[];
  readonly monthly: readonly Bonus[];
  readonly outageMultiplier: number;
  readonly freezes: { readonly max: number; readonly price: number; readonly earnEvery: number | null };
  readonly makeUp: {
    readonly windowDays: number;
    readonly price: number;
    readonly maxPerMonth: number;
    readonly paysDaily: boolean;
  };
  /** An unguessable number from 0 up to 1, always the same for one member and day. */
  readonly draw: (userId: UserId, day: Day) => number;
}

/** Whose change this is, under which rules, and when. */
export interface RuleContext {
  readonly rules: RuleBook;
  readonly userId: UserId;
  readonly now: number;
}
