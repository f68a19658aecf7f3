import { MemberModule } from '@daymark/member';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { CHECK_IN_METRICS, CheckInMetrics } from './check-in.metrics';
import { CheckInService } from './check-in.service';
import { SignController } from './sign.controller';

@Module({
  imports: [MemberModule, ProgramModule],
  controllers: [SignController],
  providers: [CheckInService, CheckInMetrics, ...CHECK_IN_METRICS],
})
export class SignModule {}
