import type { Calendar } from './calendar/calendar';
import type { Day, UserId } from './calendar/days';
import type { Goods } from './facts';

export interface Prize extends Goods {
  readonly points: number;
}

export type CycleEntry =
  | Prize
  | (Goods & { readonly min: number; readonly max: number })
  | { readonly oneOf: readonly (Prize & { readonly weight: number })[] };

/** What rewards go by: the length of each streak, or the counted days in a week, a month or the member's life. */
export const COUNTERS = ['streak', 'week', 'month', 'total'] as const;
export type Counter = (typeof COUNTERS)[number];

/** Gives its prize each time that a counter passes `first`, and then `first + every`, and so on. */
export interface Step {
  /** Steps that give the same goods have the same id, and stand in for each other. Members store it. */
  readonly id: number;
  /** Of an entry of the cycle or the newcomer's list, the step gives only the goods. The points go with the day. */
  readonly kind: 'cycle' | 'newcomer' | 'milestone' | 'weekly' | 'monthly';
  /** `best` is the longest streak so far. */
  readonly counter: Counter | 'best';
  /** `all` is the length of the month. */
  readonly first: number | 'all';
  readonly every: number;
  readonly prize: CycleEntry;
}

export interface Boost {
  readonly name: string;
  readonly from: Day | null;
  readonly to: Day | null;
  /** 0 is Monday. */
  readonly weekdays: readonly number[] | null;
  readonly multiplier: number;
}

/** One program's rules. */
export interface RuleBook extends Calendar {
  readonly userTimeZones: boolean;
  readonly lateDays: number;
  readonly remindMinute: number | null;
  readonly cycleBy: Counter;
  readonly cycle: readonly CycleEntry[];
  readonly afterCycle: 'restart' | 'hold';
  readonly newcomer: readonly CycleEntry[];
  readonly steps: readonly Step[];
  readonly boosts: readonly Boost[];
  /** What was left of each item that has a stock when the program was read. Only "none" stays true. */
  readonly stock: ReadonlyMap<string, number>;
  readonly outageMultiplier: number;
  readonly freezes: { readonly max: number; readonly price: number; readonly earnEvery: number | null };
  readonly makeUp: {
    readonly windowDays: number;
    readonly price: number;
    readonly maxPerMonth: number;
    readonly paysDaily: boolean;
  };
  /** An unguessable number from 0 up to 1, always the same for one member, day and salt. */
  readonly draw: (userId: UserId, day: Day, salt?: string) => number;
}

/** Whose change this is, under which rules, and when. */
export interface RuleContext {
  readonly rules: RuleBook;
  readonly userId: UserId;
  readonly now: number;
}
