import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Cashier } from './cashier';
import { ReportModule } from './report/report.module';
import { RewardController } from './reward.controller';

@Module({
  imports: [MemberStoreModule, ProgramModule, ReportModule],
  controllers: [RewardController],
  providers: [Cashier],
  exports: [Cashier],
})
export class RewardModule {}
