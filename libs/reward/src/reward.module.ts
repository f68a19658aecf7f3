import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Cashier } from './cashier';
import { RewardController } from './reward.controller';

@Module({
  imports: [MemberStoreModule, ProgramModule],
  controllers: [RewardController],
  providers: [Cashier],
  exports: [Cashier],
})
export class RewardModule {}
