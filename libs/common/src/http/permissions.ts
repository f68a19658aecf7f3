import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension, ApiOperation } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Problem } from './problem';

/** The least credential that a route needs, and what the route does with it. `key` is any key, whatever its programs. */
export const PERMISSIONS = [
  'public',
  'user:read',
  'user:write',
  'key',
  'server:read',
  'server:excuse',
  'server:write',
  'admin',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Who sent a request. */
export interface Caller {
  readonly role: 'admin' | 'server' | 'user';
  /** What the ledger shows: the key's name. */
  readonly name: string;
  /** A user token's multiplier for its check-ins. */
  readonly multiplier?: number;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    permission?: Permission;
  }
  interface FastifyRequest {
    caller: Caller;
  }
}

/** Opens a route to callers with a permission, and says in the API's description what it is for. */
export function Allow(permission: Permission, summary: string): MethodDecorator {
  return applyDecorators(
    RouteConfig({ permission }),
    ApiOperation({ summary, security: permission === 'public' ? [] : [{ bearer: [] }] }),
    ApiExtension('x-permission', permission),
  );
}

/** Marks a POST that does no harm when it is sent twice, so that clients may retry it. */
export function Repeatable(): MethodDecorator {
  return ApiExtension('x-repeatable', true);
}

export const From = createParamDecorator(
  (_: unknown, context: ExecutionContext): Caller => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

export function forbidden(detail: string): Problem {
  return new Problem(403, 'forbidden', detail);
}

/** Guards a field that only the app's backend may use. */
export function forbidToUsers(caller: Caller, field: string, isUsed: boolean): void {
  if (isUsed && caller.role === 'user') throw forbidden(`A user token may not use ${field}.`);
}
