import type { Params } from '@daymark/common';
import { applyDecorators, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiExtension, ApiOperation } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { unreadBy } from './inputs';
import { Problem } from './problem';

/** The least credential that a route needs, and what the route does with it. `key` is any key, whatever its programs. */
export const PERMISSIONS = [
  'public',
  'user:read',
  'user:protect',
  'user:write',
  'key',
  'server:read',
  'server:export',
  'server:excuse',
  'server:grant',
  'server:write',
  'server:manage',
  'admin',
] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** Who sent a request. */
export interface Caller {
  readonly role: 'admin' | 'server' | 'user';
  /** What the ledger shows: the key's name. */
  readonly name: string;
  readonly permissions: readonly Permission[];
  /** The most points that it may give at a time. */
  readonly maxGrant?: number;
  /** A user token's multiplier for its check-ins. */
  readonly multiplier?: number;
  /** For a user token: one of these users who is neither its own nor a friend. */
  readonly findStranger?: (userIds: readonly string[]) => string | undefined;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    permission?: Permission;
  }
  interface FastifyRequest {
    caller: Caller;
  }
}

const TOKEN_SUFFIX = ' (user token)';

/** The `name` of a user token. No key's name has brackets. */
export function tokenNameFor(keyName: string): string {
  return keyName + TOKEN_SUFFIX;
}

export function isTokenName(name: string | undefined): boolean {
  return name?.endsWith(TOKEN_SUFFIX) ?? false;
}

/**
 * Opens a route to callers with a permission, and says in the API's description what it is for. The route then refuses
 * a query or a body that its handler does not read, unless it is public: pages and probes get cache busters and the like.
 */
export function Allow(permission: Permission, summary: string): MethodDecorator {
  const isPublic = permission === 'public';
  return (controller, method, descriptor) => {
    applyDecorators(
      RouteConfig({ permission, unread: isPublic ? undefined : unreadBy(controller, method) }),
      ApiOperation({ summary, security: isPublic ? [] : [{ bearer: [] }] }),
      ApiExtension('x-permission', permission),
    )(controller, method, descriptor);
  };
}

/** Marks a POST that does no harm when it is sent twice, so that clients may retry it. */
export function Repeatable(): MethodDecorator {
  return ApiExtension('x-repeatable', true);
}

export const From = createParamDecorator(
  (_: unknown, context: ExecutionContext): Caller => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

export function forbidden(detail: string, params?: Params): Problem {
  return new Problem(403, 'forbidden', detail, { params });
}

/** Guards a field that only the app's backend may use. */
export function forbidToUsers(caller: Caller, field: string, isUsed: boolean): void {
  if (isUsed && caller.role === 'user') throw forbidden(`A user token may not use ${field}.`);
}

/** A support key gives, and never takes what a member has. */
export function forbidToSupport(caller: Caller, action: string, isAsked: boolean): void {
  if (isAsked && !caller.permissions.includes('user:write')) throw forbidden(`A support key may not ${action}.`);
}

export function limitGrant({ maxGrant = Infinity }: Caller, points: number, what = 'This gives'): void {
  if (points <= maxGrant) return;
  throw new Problem(403, 'grant_too_large', `${what} ${points} points, and the key may give ${maxGrant} at a time.`, {
    params: { points, max: maxGrant },
  });
}
