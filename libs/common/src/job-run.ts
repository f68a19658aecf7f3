/** What long work is given: a way to be stopped, and a way to tell how far it is, from 0 to 1. */
export interface JobRun {
  readonly signal: AbortSignal;
  readonly report: (progress: number) => void;
}
