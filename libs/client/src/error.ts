import type { Schemas } from './types';

type Problem = Pick<Schemas['ProblemBody'], 'status' | 'code' | 'params' | 'detail' | 'errors'>;

/** What the service, or a proxy before it, answers while it cannot serve. 0 is no answer at all. */
const PASSING_STATUSES = [0, 429, 502, 503, 504];

/** A refusal by the service, or the lack of an answer. */
export class DaymarkError extends Error {
  override readonly name = 'DaymarkError';
  /** 0 if no answer came. The request may have been carried out all the same. */
  readonly status: number;
  /** Stable: branch on this. Besides the API's, `unreachable` and `unexpected_answer`. */
  readonly code: string;
  /** The figures and names in the message. */
  readonly params: NonNullable<Problem['params']>;
  /** The fields at fault in an `invalid_request`. */
  readonly errors: Readonly<NonNullable<Problem['errors']>>;

  constructor(
    { status, code, params = {}, detail, errors = [] }: Problem,
    readonly retryAfterMs?: number,
    cause?: unknown,
    /** The answer's `X-Request-Id`, by which the service's log has this error. */
    readonly requestId?: string,
  ) {
    super(detail, { cause });
    this.status = status;
    this.code = code;
    this.params = params;
    this.errors = errors;
  }

  /** Whether asking again later may succeed. */
  get isPassing(): boolean {
    return PASSING_STATUSES.includes(this.status);
  }
}

export async function errorOf(response: Response): Promise<DaymarkError> {
  const { status, headers } = response;
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  const { code = 'unexpected_answer', detail = `The server answered ${status}, and not as Daymark does.` } =
    problem ?? {};
  const retryAfterMs = 1000 * Number(headers.get('retry-after')) || undefined;
  return new DaymarkError(
    { status, code, params: problem?.params, detail, errors: problem?.errors },
    retryAfterMs,
    undefined,
    headers.get('x-request-id') ?? undefined,
  );
}
