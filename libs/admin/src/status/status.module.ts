import { ConsistencyModule } from '@daymark/consistency';
import { MemberStoreModule } from '@daymark/member-store';
import { MonitoringModule } from '@daymark/monitoring';
import { ProgramModule } from '@daymark/program';
import { SignModule } from '@daymark/sign';
import { Module } from '@nestjs/common';
import { StatusController } from './status.controller';

/** Apart from `AdminModule`, because the thread that does the chores must not open the journal. */
@Module({
  imports: [ConsistencyModule, MemberStoreModule, MonitoringModule, ProgramModule, SignModule],
  controllers: [StatusController],
})
export class StatusModule {}
