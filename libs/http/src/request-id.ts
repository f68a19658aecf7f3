import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { describeError } from '@daymark/common';
import { Logger } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

export const REQUEST_ID = 'x-request-id';

/** Visible ASCII, so that it is safe in a header and in a log. */
const ACCEPTED_ID = /^[!-~]{1,128}$/;
/** Anyone can cause a refusal, and so a line. */
const REFUSALS_PER_SECOND = 200;

const logger = new Logger('Http');
let linesLeft = REFUSALS_PER_SECOND;

/** An id that does not fit is replaced. A proxy may have added it, so it is no reason to refuse the request. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID];
  return typeof given === 'string' && ACCEPTED_ID.test(given) ? given : randomUUID();
}

/** By its route and not its path, since a user's id in a log could not be erased. */
function describeRequest({ id, method, routeOptions }: FastifyRequest): string {
  return `Request ${id}: ${method} ${routeOptions.url ?? '(no route)'}`;
}

export function logRefusal(request: FastifyRequest, what: string): void {
  if (linesLeft === REFUSALS_PER_SECOND) setTimeout(endSecond, 1000).unref();
  if (linesLeft-- > 0) logger.log(`${describeRequest(request)} ${what}`);
}

/** One line for a batch, with each code once. */
export function logRefusedItems(request: FastifyRequest, items: readonly { status: string; code?: string }[]): void {
  const codes = items.filter(({ status }) => status === 'refused').map(({ code }) => code);
  if (codes.length > 0) logRefusal(request, `had ${codes.length} items refused: ${[...new Set(codes)].join(', ')}`);
}

export function logFailure(request: FastifyRequest, error: unknown): void {
  logger.error(`${describeRequest(request)} failed: ${describeError(error)}`, (error as Error).stack);
}

function endSecond(): void {
  if (linesLeft < 0) logger.log(`${-linesLeft} more refusals in that second are left out`);
  linesLeft = REFUSALS_PER_SECOND;
}
