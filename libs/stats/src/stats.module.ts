import { Module } from '@nestjs/common';
import { BoardsModule } from './boards/boards.module';
import { StatisticsModule } from './statistics/statistics.module';

@Module({ imports: [BoardsModule, StatisticsModule], exports: [BoardsModule] })
export class StatsModule {}
