import type { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance } from 'fastify';
import { invalidRequest } from './problem';

const UNPARSED = 'application/x-daymark-unparsed';

/** Leaves the body of a POST route unread, whatever its type, so that the handler can stream `request.raw`. */
export function streamBody({ httpAdapter }: HttpAdapterHost, path: string): void {
  const fastify = httpAdapter.getInstance<FastifyInstance>();
  fastify.addHook('onRoute', (route) => {
    if (route.method !== 'POST' || route.url !== `/${path}`) return;
    fastify.addContentTypeParser(UNPARSED, (request, _payload, done) => {
      done(
        request.routeOptions.url === route.url
          ? null
          : invalidRequest({ field: 'body', code: 'unreadable', message: 'must be JSON' }),
      );
    });
    route.preParsing = (request, _reply, payload, done): void => {
      const isForm = request.headers['content-type']?.startsWith('multipart/') === true;
      request.raw.headers['content-type'] = UNPARSED;
      done(
        isForm
          ? invalidRequest({
              field: 'body',
              code: 'unreadable',
              message: "must be the file's bytes, not a form: use curl --data-binary @file",
            })
          : null,
        payload,
      );
    };
  });
}
