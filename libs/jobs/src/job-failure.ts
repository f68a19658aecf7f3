import { Problem } from '@daymark/http';
import { JobAnswer } from './job.schemas';

/** A failure of which a job's `error` tells more than a code and a message. */
export abstract class JobFailure extends Problem {
  abstract readonly particulars: Omit<NonNullable<JobAnswer['error']>, 'code' | 'detail'>;
}
