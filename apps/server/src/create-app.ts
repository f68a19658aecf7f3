import { Clock, parseRedisUrl, readConfig, type Config } from '@daymark/common';
import { applyHttpConventions, createHttpAdapter, describeApi, serveApiDocs } from '@daymark/http';
import { surveyRedis } from '@daymark/redis';
import { Threads } from '@daymark/tasks';
import type { LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import manifest from '../../../package.json';
import { AppModule } from './app.module';

export async function createApp(
  config: Config,
  logger: LoggerService,
  { clock = new Clock(), threads = new Threads() }: { clock?: Clock; threads?: Threads } = {},
): Promise<NestFastifyApplication> {
  const module = AppModule.with(config, await surveyRedis(config.REDIS_URL), clock, threads);
  const options = { logger, bodyParser: false, abortOnError: false };
  const app = await NestFactory.create<NestFastifyApplication>(module, createHttpAdapter(config), options);
  // The worker never listens, so its routes are out of reach.
  if (!threads.runs('main')) return app;
  applyHttpConventions(app);
  serveApiDocs(app, manifest.version);
  return app;
}

/** Nest's preview builds no provider, so this needs no store. */
export async function describeWithoutStores(): Promise<object> {
  const config = readConfig({
    REDIS_URL: 'redis://unused',
    DATABASE_URL: 'mysql://unused@unused/unused',
    DAYMARK_ADMIN_KEY: 'unused'.repeat(6),
  });
  const module = AppModule.with(config, parseRedisUrl(config.REDIS_URL), new Clock(), new Threads());
  const app = await NestFactory.create(module, createHttpAdapter(config), { preview: true, logger: false });
  return describeApi(app, manifest.version);
}
