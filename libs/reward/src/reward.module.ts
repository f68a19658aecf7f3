import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Cashier } from './cashier';
import { LedgerService } from './ledger.service';
import { RewardController } from './reward.controller';

@Module({
  imports: [MemberModule, ProgramModule],
  controllers: [RewardController],
  providers: [Cashier, LedgerService],
  exports: [Cashier],
})
export class RewardModule {}
