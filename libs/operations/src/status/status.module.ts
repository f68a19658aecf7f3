import { ArchiveModule } from '@daymark/archive';
import { MonitoringModule } from '@daymark/monitoring';
import { OutboxModule } from '@daymark/outbox';
import { ProgramModule } from '@daymark/program';
import { SignModule } from '@daymark/sign';
import { Module } from '@nestjs/common';
import { StatusController } from './status.controller';

/** Apart from `OperationsModule`, because the thread that does the chores must not open the journal. */
@Module({
  imports: [ArchiveModule, MonitoringModule, OutboxModule, ProgramModule, SignModule],
  controllers: [StatusController],
})
export class StatusModule {}
