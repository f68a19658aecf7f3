import type { Program } from '@daymark/program';
import { endOf, timeWithin, type Day, type RuleBook } from '@daymark/rules';

/** The latest scan of a due day that has begun. */
export const Stage = { none: 0, reminder: 1, end: 2 } as const;

export interface DueDayKey {
  readonly programKey: number;
  readonly zone: string;
  readonly day: Day;
}

export interface DueDay extends DueDayKey {
  readonly stage: number;
  readonly remindedRevision: number;
}

/** Streaks stand still after a program's end. The day's row waits, in case the end is moved. */
export function isAfterProgram({ day }: DueDayKey, { endsOn }: RuleBook): boolean {
  return endsOn !== null && day > endsOn;
}

export function reminderOf({ day, zone }: DueDayKey, rules: RuleBook, minute = rules.remindMinute): number {
  return minute === null ? Infinity : timeWithin(day, minute, zone, rules);
}

/** The scan that a day needs now. Reminders are looked for again under new settings, which may bring others due. */
export function stageDue(due: DueDay, program: Program): number {
  const { rules, revision } = program;
  const now = program.now();
  if (isAfterProgram(due, rules)) return Stage.none;
  if (now >= endOf(due.day, due.zone, rules)) return Stage.end;
  return due.remindedRevision < revision && now >= reminderOf(due, rules) ? Stage.reminder : Stage.none;
}
