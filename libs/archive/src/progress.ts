import type { JobRun } from '@daymark/common';

/** A run for one step of a job, whose progress fills the stretch between two marks. */
export function partOf({ signal, report }: JobRun, from: number, to: number): JobRun {
  return { signal, report: (progress) => report(from + (to - from) * Math.min(progress, 1)) };
}
