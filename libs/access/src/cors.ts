import { CONFIG, type Config } from '@daymark/common';
import { Inject, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyAdapter } from '@nestjs/platform-fastify';

/** The longest that Chromium keeps a preflight's answer. */
const PREFLIGHT_MAX_AGE_SECONDS = 7200;

/** The adapter runs this hook before the gate's, so a preflight needs no credential and a page can read a refusal. */
@Injectable()
export class Cors {
  constructor(@Inject(CONFIG) config: Config, { httpAdapter }: HttpAdapterHost<FastifyAdapter>) {
    if (config.DAYMARK_CORS_ORIGINS.length === 0) return;
    httpAdapter.enableCors({
      origin: config.DAYMARK_CORS_ORIGINS,
      methods: ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'],
      allowedHeaders: ['Authorization', 'Content-Type', 'Idempotency-Key', 'X-Request-Id'],
      // `Date` lets a page tell when the day ends, whatever its device's clock says.
      exposedHeaders: ['Retry-After', 'X-Request-Id', 'Date'],
      maxAge: PREFLIGHT_MAX_AGE_SECONDS,
      // The strict check would answer in plain text, unlike every other error.
      strictPreflight: false,
    });
  }
}
