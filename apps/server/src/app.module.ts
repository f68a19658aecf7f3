import { AccessModule } from '@daymark/access';
import { AdminModule, StatusModule } from '@daymark/admin';
import { ArchiveModule } from '@daymark/archive';
import { CommonModule, type Chores, type Clock, type Config, type RedisAddress } from '@daymark/common';
import { DatabaseModule } from '@daymark/database';
import { EventsModule } from '@daymark/events';
import { MonitoringModule } from '@daymark/monitoring';
import { PagesModule } from '@daymark/pages';
import { RedisModule } from '@daymark/redis';
import { SignModule } from '@daymark/sign';
import { StatsModule } from '@daymark/stats';
import { StreakModule } from '@daymark/streak';
import { TransferModule } from '@daymark/transfer';
import { Module, type DynamicModule } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';

interface Surroundings {
  readonly config: Config;
  readonly clock: Clock;
  readonly chores: Chores;
  readonly redis: RedisAddress;
}

@Module({})
export class AppModule {
  static forRequests(surroundings: Surroundings): DynamicModule {
    const forRequests = [AccessModule, SignModule, PagesModule];
    return {
      module: AppModule,
      imports: [...base(surroundings), ...forRequests, ...WITH_CHORES, MonitoringModule, StatusModule],
    };
  }

  static forChores(surroundings: Surroundings): DynamicModule {
    return { module: AppModule, imports: [...base(surroundings), ...WITH_CHORES] };
  }
}

/** Also every library that listens to the members' changes, since the outbox must tell them all. */
const WITH_CHORES = [StreakModule, StatsModule, EventsModule, ArchiveModule, TransferModule, AdminModule];

function base({ config, clock, chores, redis }: Surroundings): NonNullable<DynamicModule['imports']> {
  return [CommonModule.with(config, clock, chores), RedisModule.at(redis), DatabaseModule, ScheduleModule.forRoot()];
}
