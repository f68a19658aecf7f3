import { MemberStoreModule } from '@daymark/member-store';
import { Module } from '@nestjs/common';
import { BoardsModule } from './boards/boards.module';
import { Recounter } from './recounter';
import { StatisticsModule } from './statistics/statistics.module';

@Module({
  imports: [BoardsModule, MemberStoreModule, StatisticsModule],
  providers: [Recounter],
  exports: [BoardsModule, Recounter],
})
export class StatsModule {}
