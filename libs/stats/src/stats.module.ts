import { Module } from '@nestjs/common';
import { BoardsModule } from './boards/boards.module';
import { Recounter } from './recount/recounter';
import { StatisticsModule } from './statistics/statistics.module';

@Module({ imports: [BoardsModule, StatisticsModule], providers: [Recounter], exports: [BoardsModule, Recounter] })
export class StatsModule {}
