import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { LedgerService } from './ledger.service';
import { RewardController } from './reward.controller';

@Module({
  imports: [MemberModule, ProgramModule],
  controllers: [RewardController],
  providers: [LedgerService],
})
export class RewardModule {}
