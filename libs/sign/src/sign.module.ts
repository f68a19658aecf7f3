import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { RewardModule } from '@daymark/reward';
import { Module } from '@nestjs/common';
import { AmendmentController } from './amendment.controller';
import { CHECK_IN_METRICS, CheckInMetrics } from './check-in.metrics';
import { CheckInService } from './check-in.service';
import { SignController } from './sign.controller';
import { UndoService } from './undo.service';

@Module({
  imports: [MemberModule, ProgramModule, RewardModule],
  controllers: [SignController, AmendmentController],
  providers: [UndoService, CheckInService, CheckInMetrics, ...CHECK_IN_METRICS],
})
export class SignModule {}
