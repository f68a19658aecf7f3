import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { validate } from './problem';

/** The parts of a request that a route's handler does not read. */
export interface Unread {
  readonly query: boolean;
  readonly body: boolean;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    unread?: Unread;
  }
}

const NoFields = z.strictObject({});

/** A handler reads the query through `@Query`, and the body through `@Body` or `@Req`. */
export function unreadBy(controller: object, method: string | symbol): Unread {
  // Nest files each decorated parameter under `<type>:<position>`.
  const parameters = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller.constructor, method) ?? {}) as object;
  const has = (type: RouteParamtypes): boolean => Object.keys(parameters).some((key) => key.startsWith(`${type}:`));
  return { query: !has(RouteParamtypes.QUERY), body: !has(RouteParamtypes.BODY) && !has(RouteParamtypes.REQUEST) };
}

/** A caller who sends `dryRun=true` to a route that knows no such thing must not have it ignored. */
export function refuseUnread(request: FastifyRequest): void {
  const hasQuery = request.url.includes('?');
  if (!hasQuery && request.body === undefined) return;
  const { unread } = request.routeOptions.config;
  if (unread?.query && hasQuery) validate(NoFields, request.query, 'query');
  if (unread?.body) validate(NoFields, request.body ?? {});
}
