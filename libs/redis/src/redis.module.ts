import { CONFIG, type Config, type RedisAddress } from '@daymark/common';
import { ClusterModule, ClusterService, RedisModule as MasterModule, RedisService } from '@liaoliaots/nestjs-redis';
import { Module, type DynamicModule } from '@nestjs/common';
import { clusterOptions, masterOptions } from './client-options';
import { manageNodes } from './cluster-nodes';
import { Connection } from './connection';
import { keyPrefixOf } from './key-prefix';
import { Locks } from './locks';
import { RedisStore } from './redis-store';
import { dropWhenSilent } from './silence';

/** `Connection` does the logging and the closing. */
const QUIET = { readyLog: false, errorLog: false, closeClient: false };

function clientModule(address: RedisAddress): DynamicModule {
  if (address.topology !== 'cluster')
    return MasterModule.forRoot({ ...QUIET, config: { ...masterOptions(address), onClientCreated: dropWhenSilent } });
  const config = { ...clusterOptions(address), nodes: [...address.hosts], onClientCreated: manageNodes };
  return ClusterModule.forRoot({ ...QUIET, config });
}

@Module({})
export class RedisModule {
  /** The address comes from `surveyRedis`. */
  static at(address: RedisAddress): DynamicModule {
    const connection = {
      provide: Connection,
      inject: [address.topology === 'cluster' ? ClusterService : RedisService, CONFIG],
      useFactory: (clients: ClusterService | RedisService, config: Config) =>
        new Connection(clients.getOrThrow(), address, keyPrefixOf(config)),
    };
    return {
      module: RedisModule,
      global: true,
      imports: [clientModule(address)],
      providers: [connection, RedisStore, Locks],
      exports: [RedisStore, Locks],
    };
  }
}
