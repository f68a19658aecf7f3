import { applyHttpConventions, Clock, createHttpAdapter, serveApiDocs, type Config } from '@daymark/common';
import { surveyRedis } from '@daymark/redis';
import type { LoggerService } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import manifest from '../../../package.json';
import { AppModule } from './app.module';

export async function createApp(
  config: Config,
  logger: LoggerService,
  clock = new Clock(),
): Promise<NestFastifyApplication> {
  const app = await NestFactory.create<NestFastifyApplication>(
    AppModule.with(config, clock, await surveyRedis(config.REDIS_URL)),
    createHttpAdapter(config),
    {
      logger,
      bodyParser: false,
      abortOnError: false,
    },
  );
  applyHttpConventions(app);
  serveApiDocs(app, manifest.version);
  return app;
}
