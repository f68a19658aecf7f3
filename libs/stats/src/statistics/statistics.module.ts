import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { BoardsModule } from '../boards/boards.module';
import { Cohorts } from './cohorts';
import { DayBitmapRepository } from './day-bitmap.repository';
import { MonthTotalsRepository } from './month-totals.repository';
import { StatisticsController } from './statistics.controller';
import { StatisticsService } from './statistics.service';

@Module({
  imports: [BoardsModule, MemberModule, ProgramModule],
  controllers: [StatisticsController],
  providers: [Cohorts, DayBitmapRepository, MonthTotalsRepository, StatisticsService],
})
export class StatisticsModule {}
