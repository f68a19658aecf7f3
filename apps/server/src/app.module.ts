import { AccessModule } from '@daymark/access';
import { ArchiveModule } from '@daymark/archive';
import { CommonModule, type Chores, type Clock, type Config, type RedisAddress } from '@daymark/common';
import { DatabaseModule } from '@daymark/database';
import { EventsModule } from '@daymark/events';
import { MarksModule } from '@daymark/marks';
import { MonitoringModule } from '@daymark/monitoring';
import { OperationsModule, StatusModule } from '@daymark/operations';
import { PagesModule } from '@daymark/pages';
import { RedisModule } from '@daymark/redis';
import { RewardModule } from '@daymark/reward';
import { SignModule } from '@daymark/sign';
import { StatsModule } from '@daymark/stats';
import { StreakModule } from '@daymark/streak';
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
    const forRequests = [AccessModule, SignModule, StreakModule, RewardModule, MarksModule, PagesModule];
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
const WITH_CHORES = [StatsModule, EventsModule, ArchiveModule, OperationsModule];

function base({ config, clock, chores, redis }: Surroundings): NonNullable<DynamicModule['imports']> {
  return [CommonModule.with(config, clock, chores), RedisModule.at(redis), DatabaseModule, ScheduleModule.forRoot()];
}
