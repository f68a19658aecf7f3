import type { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { sendProblem } from './problem.filter';

export type DirectHandler = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

/**
 * Has Fastify call a controller's method itself, past Nest's pipes and wrappers, which cost a busy route a third of
 * its speed. The method's decorators still declare its path, permission and OpenAPI entry, and it validates by itself.
 */
export function serveDirectly(
  { httpAdapter }: HttpAdapterHost,
  method: 'GET' | 'POST',
  path: string,
  handler: DirectHandler,
): void {
  httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
    if (route.method !== method || route.url !== `/${path}`) return;
    route.handler = (request, reply): void => {
      handler(request, reply).catch((error: unknown) => sendProblem(reply, error));
    };
  });
}
