import { AccessModule } from '@daymark/access';
import { ArchiveModule } from '@daymark/archive';
import { CommonModule, type Clock, type Config, type RedisAddress } from '@daymark/common';
import { DatabaseModule } from '@daymark/database';
import { EventsModule } from '@daymark/events';
import { MarksModule } from '@daymark/marks';
import { MonitoringModule } from '@daymark/monitoring';
import { OperationsModule } from '@daymark/operations';
import { RedisModule } from '@daymark/redis';
import { RewardModule } from '@daymark/reward';
import { SignModule } from '@daymark/sign';
import { StatsModule } from '@daymark/stats';
import { StreakModule } from '@daymark/streak';
import { Module, type DynamicModule } from '@nestjs/common';
import { ScheduleModule } from '@nestjs/schedule';

@Module({})
export class AppModule {
  static with(config: Config, clock: Clock, redis: RedisAddress): DynamicModule {
    return {
      module: AppModule,
      imports: [
        CommonModule.with(config, clock),
        RedisModule.at(redis),
        DatabaseModule,
        ScheduleModule.forRoot(),
        AccessModule,
        SignModule,
        StreakModule,
        RewardModule,
        StatsModule,
        EventsModule,
        MarksModule,
        ArchiveModule,
        OperationsModule,
        MonitoringModule,
      ],
    };
  }
}
