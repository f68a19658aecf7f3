import { invalidRequest } from '@daymark/http';
import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { ApiCreatedResponse, ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { EntryAnswer } from './reward.schemas';

const HEADER = 'Idempotency-Key';
const MAX_KEY_LENGTH = 255;

/** Describes a route that takes an idempotency key and answers with a ledger entry. */
export function Idempotent(): MethodDecorator {
  return applyDecorators(
    ApiHeader({
      name: HEADER,
      required: true,
      description: 'Your own name for this request. Sent again, it changes nothing.',
    }),
    ApiCreatedResponse({ type: EntryAnswer }),
  );
}

/** The request's idempotency key. */
export const OnceOnly = createParamDecorator((_: unknown, context: ExecutionContext): string => {
  const key = context.switchToHttp().getRequest<FastifyRequest>().headers['idempotency-key'];
  if (typeof key === 'string' && key !== '' && key.length <= MAX_KEY_LENGTH) return key;
  throw invalidRequest({ field: HEADER, message: `this header is required, with 1 to ${MAX_KEY_LENGTH} characters` });
});
