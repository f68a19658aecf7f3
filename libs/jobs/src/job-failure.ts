import { Problem } from '@daymark/http';
import { JobAnswer } from './job.schemas';

const MAX_QUOTED_LENGTH = 60;

/** The caller's text as a job's `error` keeps it. */
export function shortened(value: string): string {
  return value.length > MAX_QUOTED_LENGTH
    ? `${value.slice(0, MAX_QUOTED_LENGTH).replace(/\p{Surrogate}$/u, '')}…`
    : value;
}

/** A failure of which a job's `error` tells more than a code and a message. */
export abstract class JobFailure extends Problem {
  abstract readonly particulars: Omit<NonNullable<JobAnswer['error']>, 'code' | 'detail'>;
}
