import type { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { sendProblem } from './problem.filter';

export type DirectHandler = (request: FastifyRequest, reply: FastifyReply, query: unknown) => Promise<void>;

/**
 * Has Fastify call a controller's method itself, past Nest's pipes and wrappers, which cost a busy route a third of
 * its speed. The method's decorators still declare its path, permission and OpenAPI entry, and it validates by itself.
 * Its answers, by status, are written by serializers that Fastify compiles from their schemas.
 */
export function serveDirectly(
  { httpAdapter }: HttpAdapterHost,
  method: 'GET' | 'POST',
  path: string,
  answers: Record<number, z.ZodType>,
  handler: DirectHandler,
): void {
  httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
    if (route.method !== method || route.url !== `/${path}`) return;
    const response = Object.entries(answers).map(([status, schema]) => [status, toSerializerSchema(schema)] as const);
    route.schema = { response: Object.fromEntries(response) };
    route.handler = (request, reply): void => {
      handler(request, reply, request.query).catch((error: unknown) => sendProblem(reply, error));
    };
  });
}

function toSerializerSchema(schema: z.ZodType): object {
  return z.toJSONSchema(schema, {
    target: 'draft-7',
    override: ({ jsonSchema }) => {
      delete jsonSchema.id;
      // The values of an enum are Daymark's own words, which need no escaping.
      if (jsonSchema.type === 'string' && jsonSchema.enum) jsonSchema.format = 'unsafe';
      // For `anyOf`, the serializer would validate each value to choose a branch.
      const [value, orNull] = jsonSchema.anyOf ?? [];
      if (orNull?.type !== 'null' || !value?.type) return;
      delete jsonSchema.anyOf;
      Object.assign(jsonSchema, value, { nullable: true });
    },
  });
}
