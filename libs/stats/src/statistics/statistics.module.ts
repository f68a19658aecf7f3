import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { BoardsModule } from '../boards/boards.module';
import { Cohorts } from './cohorts';
import { StatisticsController } from './statistics.controller';
import { StatisticsService } from './statistics.service';

@Module({
  imports: [BoardsModule, MemberStoreModule, ProgramModule],
  controllers: [StatisticsController],
  providers: [Cohorts, StatisticsService],
})
export class StatisticsModule {}
