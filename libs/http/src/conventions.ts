import { describeError, type Config } from '@daymark/common';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { createZodValidationPipe } from 'nestjs-zod';
import type { ZodError } from 'zod';
import { answerClientError, MAX_HEAD_BYTES } from './client-errors';
import { drainOnClose } from './draining';
import { refuseUnread } from './inputs';
import { invalidFields, invalidRequest } from './problem';
import { ProblemFilter, sendProblem } from './problem.filter';
import { REQUEST_ID, requestIdOf } from './request-id';

const MAX_JSON_BYTES = 1024 * 1024;
/** Fastify refuses a range with the prefix 0, so that is given as its two halves. */
const HALVES = { 4: ['0.0.0.0/1', '128.0.0.0/1'], 6: ['::/1', '8000::/1'] };
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function createHttpAdapter(config: Config): FastifyAdapter {
  const proxies = config.DAYMARK_TRUSTED_PROXIES.flatMap((range) =>
    range.endsWith('/0') ? HALVES[range.includes(':') ? 6 : 4] : range,
  );
  const adapter = new FastifyAdapter({
    genReqId: requestIdOf,
    http: { maxHeaderSize: MAX_HEAD_BYTES },
    clientErrorHandler: answerClientError,
    bodyLimit: MAX_JSON_BYTES,
    // Long enough for a large import.
    requestTimeout: 3_600_000,
    skipMiddie: true,
    trustProxy: proxies.length > 0 && proxies,
    // A request that arrives on an open connection during shutdown is served, and the connection then closed.
    return503OnClosing: false,
    // As long as a URL may be, so that a long user id is refused by name.
    routerOptions: { maxParamLength: MAX_HEAD_BYTES },
    frameworkErrors: (error: Error, request: FastifyRequest, reply: FastifyReply): void => {
      sendProblem(reply.header(REQUEST_ID, request.id), error);
    },
  });
  // The first hook, so that every answer has it.
  adapter.getInstance().addHook('onRequest', (request, reply, done) => {
    reply.header(REQUEST_ID, request.id);
    done();
  });
  return adapter;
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
  drainOnClose(fastify);

  const ValidationPipe = createZodValidationPipe({
    createValidationException: (error) => invalidFields(error as ZodError),
  });
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(new ProblemFilter());
}
