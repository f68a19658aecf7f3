import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { RewardModule } from '@daymark/reward';
import { Module } from '@nestjs/common';
import { ProtectionController } from './protection.controller';
import { ProtectionService } from './protection.service';
import { StreakController } from './streak.controller';
import { StreakService } from './streak.service';

@Module({
  imports: [MemberModule, ProgramModule, RewardModule],
  controllers: [StreakController, ProtectionController],
  providers: [ProtectionService, StreakService],
})
export class StreakModule {}
