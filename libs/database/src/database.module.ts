import { Module, type DynamicModule } from '@nestjs/common';
import { POOL_THREAD, type PoolThread } from './connection-options';
import { Database } from './database';
import { Installation } from './installation';
import { LastKnown } from './last-known';

@Module({})
export class DatabaseModule {
  static on(thread: PoolThread): DynamicModule {
    const shared = [Database, Installation, LastKnown];
    const providers = [{ provide: POOL_THREAD, useValue: thread }, ...shared];
    return { module: DatabaseModule, global: true, providers, exports: shared };
  }
}
