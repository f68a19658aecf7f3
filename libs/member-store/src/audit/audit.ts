import type { Program } from '@daymark/program';
import type { Day, DayRange, UserId } from '@daymark/rules';
import type { Fault } from './findings';
import type { Obstacles } from './member-mender';

export interface Mismatch extends Obstacles {
  readonly userId: UserId;
  readonly faults: ReadonlySet<Fault>;
  readonly days: ReadonlySet<Day>;
}

/** A member who seemed to differ at the first look. */
export interface Suspect {
  readonly userId: UserId;
  /** The days whose bits are worth reading again. */
  readonly days: readonly Day[];
  /** Their slot, if another member has it too. */
  readonly sharedSlot?: number;
}

/** One search through a program. */
export interface Audit {
  readonly program: Program;
  /** Null for the whole history. */
  readonly range: DayRange | null;
  /** The days of the range that have bitmaps. */
  readonly bitmapDays: readonly Day[];
  /** Those who await a closer look. */
  readonly suspects: Suspect[];
  readonly signal: AbortSignal;
  readonly onMismatches: (mismatches: readonly Mismatch[]) => Promise<void>;
}
