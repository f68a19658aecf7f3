import type { Month, RuleBook } from '@daymark/rules';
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
  readonly archivedThrough: Month;
  readonly now: () => number;
}
