import { Module } from '@nestjs/common';
import { BoardsModule } from './boards/boards.module';

@Module({ imports: [BoardsModule], exports: [BoardsModule] })
export class StatsModule {}
