import { Chores, Clock, parseRedisUrl, readConfig, type Config } from '@daymark/common';
import { applyHttpConventions, createHttpAdapter, describeApi, serveApiDocs } from '@daymark/http';
import { surveyRedis } from '@daymark/redis';
import type { DynamicModule, INestApplication, LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import manifest from '../../../package.json';
import { AppModule } from './app.module';

function create(module: DynamicModule, config: Config, logger: LoggerService): Promise<NestFastifyApplication> {
  return NestFactory.create(module, createHttpAdapter(config), { logger, bodyParser: false, abortOnError: false });
}

export async function createApp(
  config: Config,
  logger: LoggerService,
  { clock = new Clock(), chores = new Chores() }: { clock?: Clock; chores?: Chores } = {},
): Promise<NestFastifyApplication> {
  const redis = await surveyRedis(config.REDIS_URL);
  const app = await create(AppModule.forRequests({ config, clock, chores, redis }), config, logger);
  applyHttpConventions(app);
  serveApiDocs(app, manifest.version);
  return app;
}

/** Never listens, so its routes are out of reach. */
export async function createChoreApp(config: Config, logger: LoggerService, chores: Chores): Promise<INestApplication> {
  const redis = await surveyRedis(config.REDIS_URL);
  return create(AppModule.forChores({ config, clock: new Clock(), chores, redis }), config, logger);
}

/** Nest's preview builds no provider, so this needs no store. */
export async function describeWithoutStores(): Promise<object> {
  const config = readConfig({
    REDIS_URL: 'redis://unused',
    DATABASE_URL: 'mysql://unused@unused/unused',
    DAYMARK_ADMIN_KEY: 'unused'.repeat(6),
  });
  const surroundings = { config, clock: new Clock(), chores: new Chores(), redis: parseRedisUrl(config.REDIS_URL) };
  const options = { preview: true, logger: false } as const;
  return describeApi(
    await NestFactory.create(AppModule.forRequests(surroundings), createHttpAdapter(config), options),
    manifest.version,
  );
}
