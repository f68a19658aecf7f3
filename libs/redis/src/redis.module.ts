import { CONFIG, type Config } from '@daymark/common';
import { RedisModule as RedisClientModule, type RedisModuleOptions } from '@liaoliaots/nestjs-redis';
import { Global, Module } from '@nestjs/common';
import { Locks } from './locks';
import { RedisStore } from './redis-store';

const TIMEOUT_MS = 1500;

function clientOptions(config: Config): RedisModuleOptions {
  return {
    readyLog: false,
    errorLog: false,
    config: {
      url: config.REDIS_URL,
      // A command is sent once and now, or it fails. ioredis would otherwise run it late, or twice.
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      commandTimeout: TIMEOUT_MS,
      // Drops the connection to a frozen server, so that later commands fail at once.
      socketTimeout: TIMEOUT_MS,
      retryStrategy: (attempt) => Math.min(attempt * 50, 500),
    },
  };
}

@Global()
@Module({
  imports: [
    RedisClientModule.forRootAsync({ inject: [CONFIG], useFactory: (config) => clientOptions(config as Config) }),
  ],
  providers: [RedisStore, Locks],
  exports: [RedisStore, Locks],
})
export class RedisModule {}
