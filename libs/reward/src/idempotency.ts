import { randomUUID } from 'node:crypto';
import { invalidRequest } from '@daymark/http';
import { applyDecorators, createParamDecorator, type ExecutionContext, type Type } from '@nestjs/common';
import { ApiCreatedResponse, ApiHeader } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { EntryAnswer } from './reward.schemas';

const HEADER = 'Idempotency-Key';
const MAX_KEY_LENGTH = 255;

export function KeyHeader(required: boolean): MethodDecorator {
  return ApiHeader({
    name: HEADER,
    required,
    description: 'Your own name for this request. Sent again, it changes nothing.',
  });
}

/** Describes a route that takes an idempotency key and answers 201, usually with a ledger entry. */
export function Idempotent(type: Type = EntryAnswer): MethodDecorator {
  return applyDecorators(KeyHeader(type === EntryAnswer), ApiCreatedResponse({ type }));
}

/** Where the key is optional, a request without one is a new one. */
export function idempotencyKeyOf(request: FastifyRequest, need?: 'optional'): string {
  const key = request.headers['idempotency-key'];
  if (key === undefined && need === 'optional') return randomUUID();
  if (typeof key === 'string' && key !== '' && key.length <= MAX_KEY_LENGTH) return key;
  throw invalidRequest({
    field: HEADER,
    code: 'missing',
    message: `this header is required, with 1 to ${MAX_KEY_LENGTH} characters`,
  });
}

/** `idempotencyKeyOf` as a handler's parameter. */
export const OnceOnly = createParamDecorator((need: 'optional' | undefined, context: ExecutionContext): string =>
  idempotencyKeyOf(context.switchToHttp().getRequest(), need),
);
