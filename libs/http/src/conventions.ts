import { describeError, type Config } from '@daymark/common';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply } from 'fastify';
import { createZodValidationPipe } from 'nestjs-zod';
import type { ZodError } from 'zod';
import { refuseUnread } from './inputs';
import { invalidFields, invalidRequest } from './problem';
import { ProblemFilter, sendProblem } from './problem.filter';

const MAX_JSON_BYTES = 1024 * 1024;
const IDLE_SWEEP_MS = 100;
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function createHttpAdapter(config: Config): FastifyAdapter {
  return new FastifyAdapter({
    bodyLimit: MAX_JSON_BYTES,
    // Long enough for a large import.
    requestTimeout: 3_600_000,
    skipMiddie: true,
    trustProxy: config.DAYMARK_TRUSTED_PROXIES.length > 0 && config.DAYMARK_TRUSTED_PROXIES,
    // A request that arrives on an open connection during shutdown is served, and the connection then closed.
    return503OnClosing: false,
    // As long as Node lets a URL be, so that a long user id is refused by name.
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply): void => {
      sendProblem(reply, error);
    },
  });
}

/** JSON bodies, validation and error answers, the same for every route. */
export function applyHttpConventions(app: NestFastifyApplication): void {
  const fastify = app.getHttpAdapter().getInstance();
  // A body is JSON whatever its Content-Type says, so that `curl -d` works. An absent one is an empty object.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes: Buffer, done) => {
    try {
      done(null, bytes.length === 0 ? undefined : JSON.parse(utf8.decode(bytes)));
    } catch (error) {
      done(invalidRequest({ field: 'body', code: 'unreadable', message: `is not JSON: ${describeError(error)}` }));
    }
  });
  fastify.addHook('preValidation', (request, reply, done) => {
    try {
      refuseUnread(request);
    } catch (error) {
      sendProblem(reply, error);
      return;
    }
    if (request.body === undefined) request.body = {};
    done();
  });
  // Node closes idle connections only as the shutdown begins. One that falls idle later would hold it up.
  fastify.addHook('preClose', (done) => {
    const sweep = setInterval(() => fastify.server.closeIdleConnections(), IDLE_SWEEP_MS).unref();
    fastify.server.once('close', () => clearInterval(sweep));
    done();
  });

  const ValidationPipe = createZodValidationPipe({
    createValidationException: (error) => invalidFields(error as ZodError),
  });
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter());
}
