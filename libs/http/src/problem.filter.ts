import { STATUS_CODES } from 'node:http';
import { describeError, Unavailable } from '@daymark/common';
import { CalendarOutdated, Refusal, type RefusalCode } from '@daymark/rules';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { invalidRequest, Problem, type ProblemBody } from './problem';
import { logFailure, logRefusal } from './request-id';

/** Any other refusal is a conflict. */
const REFUSAL_STATUSES: Partial<Record<RefusalCode, number>> = {
  member_blocked: 403,
  in_the_future: 422,
  too_late: 422,
};

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof Refusal)
    return new Problem(REFUSAL_STATUSES[error.code] ?? 409, error.code, error.message, { params: error.params });
  if (error instanceof CalendarOutdated) return toProblem(new Unavailable("The program's calendar has just changed."));
  if (error instanceof Unavailable) return new Problem(503, 'unavailable', error.message, { retryAfterSeconds: 1 });

  // What Nest and Fastify refuse before a handler runs.
  const status = error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === 404) return new Problem(404, 'not_found', 'There is no such route. /docs lists them.');
  if (status === 413)
    return new Problem(413, 'too_large', 'A JSON body may have up to 1 MiB.', { params: { max: '1 MiB' } });
  if (status !== undefined && status < 500)
    return invalidRequest({ field: 'request', code: 'unreadable', message: describeError(error) });
  return new Problem(500, 'internal_error', "Something went wrong. The server's log has the cause.");
}

export function bodyOf({ status, code, message, extras }: Problem): ProblemBody {
  return {
    title: STATUS_CODES[status] ?? '',
    status,
    code,
    params: extras.params,
    detail: message,
    errors: extras.errors,
  };
}

export function sendProblem(reply: FastifyReply, error: unknown): void {
  const problem = toProblem(error);
  const { status, code, extras } = problem;
  if (status === 500) logFailure(reply.request, error);
  else logRefusal(reply.request, `got ${status} ${code}${status === 503 ? `: ${describeError(error)}` : ''}`);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (extras.retryAfterSeconds !== undefined) reply.header('retry-after', extras.retryAfterSeconds);
  reply
    .code(status)
    .type('application/problem+json')
    .send(JSON.stringify(bodyOf(problem)));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<FastifyReply>(), error);
  }
}
