import type { Month, RuleBook } from '@daymark/rules';
import type { ProgramExcuse } from './calendar-history';
import type { ProgramSettings } from './settings';

/** A program as it stood at one revision. */
export interface Program {
  /** Names the program in both stores. Unlike the id, it is never reused. */
  readonly key: number;
  readonly id: string;
  readonly revision: number;
  readonly settings: ProgramSettings;
  readonly rules: RuleBook;
  /** A sandbox's own time. */
  readonly clock: number | null;
  /** Every excuse for everyone that was ever made, oldest first. */
  readonly excuses: readonly ProgramExcuse[];
  readonly archivedThrough: Month;
  /** The instant up to which every expiry of points is booked, and every warning of one is out. */
  readonly expiredThrough: number;
  readonly now: () => number;
}
