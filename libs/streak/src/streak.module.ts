import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { RewardModule } from '@daymark/reward';
import { Module } from '@nestjs/common';
import { ProgramExcuseController } from './program-excuses/program-excuse.controller';
import { ProgramExcuseService } from './program-excuses/program-excuse.service';
import { ProtectionController } from './protection.controller';
import { ProtectionService } from './protection.service';
import { Resettler } from './resettler';
import { SharedStreakController } from './shared/shared-streak.controller';
import { SharedStreakService } from './shared/shared-streak.service';
import { StreakController } from './streak.controller';
import { StreakService } from './streak.service';

@Module({
  imports: [JobsModule, MemberStoreModule, ProgramModule, RewardModule],
  controllers: [StreakController, ProtectionController, ProgramExcuseController, SharedStreakController],
  providers: [ProtectionService, ProgramExcuseService, Resettler, SharedStreakService, StreakService],
})
export class StreakModule {}
