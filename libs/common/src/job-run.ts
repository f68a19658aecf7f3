/** What long work is given: a way to be stopped, and a way to tell how far it is, from 0 to 1. */
export interface JobRun {
  readonly signal: AbortSignal;
  readonly report: (progress: number) => void;
}

/** A run for one step of a job, whose progress fills the stretch between two marks. */
export function partOf({ signal, report }: JobRun, from: number, to: number): JobRun {
  return { signal, report: (progress) => report(from + (to - from) * Math.min(progress, 1)) };
}
