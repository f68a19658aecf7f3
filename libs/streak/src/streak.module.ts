import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { StreakController } from './streak.controller';
import { StreakService } from './streak.service';

@Module({
  imports: [MemberModule, ProgramModule],
  controllers: [StreakController],
  providers: [StreakService],
})
export class StreakModule {}
