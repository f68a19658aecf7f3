import { hash, timingSafeEqual } from 'node:crypto';
import { CONFIG, forbidden, Problem, sendProblem, type Config } from '@daymark/common';
import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** Swagger registers these itself, so they cannot declare a permission. */
const API_DOCS = /^\/(docs|openapi\.json$)/;

/** Checks every request's credential before its body is read. A route that declares no permission is closed. */
@Injectable()
export class Gate {
  private readonly adminKeyHash: Buffer;

  constructor(@Inject(CONFIG) config: Config, { httpAdapter }: HttpAdapterHost) {
    this.adminKeyHash = hash('sha256', config.DAYMARK_ADMIN_KEY, 'buffer');
    const fastify = httpAdapter.getInstance<FastifyInstance>();
    fastify.decorateRequest('caller');
    fastify.addHook('onRequest', (request, reply, done) => {
      try {
        this.admit(request);
      } catch (error) {
        sendProblem(reply, error);
        return;
      }
      done();
    });
  }

  private admit(request: FastifyRequest): void {
    const { url, config } = request.routeOptions;
    if (url === undefined || config.permission === 'public' || API_DOCS.test(url)) return;
    const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (key === undefined) throw new Problem(401, 'unauthorized', 'Send a key as "Authorization: Bearer <key>".');
    if (!timingSafeEqual(hash('sha256', key, 'buffer'), this.adminKeyHash)) {
      throw new Problem(401, 'unauthorized', 'The key is not valid.');
    }
    if (config.permission === undefined) throw forbidden('This route declares no permission, so it is closed.');
    request.caller = { role: 'admin', name: 'admin' };
  }
}
