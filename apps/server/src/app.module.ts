import { AccessModule } from '@daymark/access';
import { AdminModule } from '@daymark/admin';
import { ArchiveModule } from '@daymark/archive';
import { AuditModule } from '@daymark/audit';
import { CommonModule, type Clock, type Config, type RedisAddress } from '@daymark/common';
import { DatabaseModule } from '@daymark/database';
import { EventsModule } from '@daymark/events';
import { MonitoringModule } from '@daymark/monitoring';
import { PagesModule } from '@daymark/pages';
import { RedisModule } from '@daymark/redis';
import { SignModule } from '@daymark/sign';
import { StatsModule } from '@daymark/stats';
import { StreakModule } from '@daymark/streak';
import { TasksModule, type Threads } from '@daymark/tasks';
import { TransferModule } from '@daymark/transfer';
import { Module, type DynamicModule } from '@nestjs/common';

const FEATURES = [
  AccessModule,
  SignModule,
  PagesModule,
  StreakModule,
  StatsModule,
  EventsModule,
  ArchiveModule,
  TransferModule,
  AdminModule,
  MonitoringModule,
];

/** The same on both threads, so that each has every subscriber and every task. */
@Module({})
export class AppModule {
  static with(config: Config, redis: RedisAddress, clock: Clock, threads: Threads): DynamicModule {
    const base = [
      CommonModule.with(config, clock),
      RedisModule.at(redis),
      DatabaseModule.on(threads.here),
      AuditModule,
      TasksModule.on(threads),
    ];
    return { module: AppModule, imports: [...base, ...FEATURES] };
  }
}
