import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { ReportModule } from '@daymark/reward';
import { StatsModule } from '@daymark/stats';
import { Module } from '@nestjs/common';
import { makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import { ConsistencyService } from './consistency.service';
import { MISMATCHES_METRIC, NightlyVerify } from './nightly-verify';
import { VerificationRepository } from './verification.repository';

@Module({
  imports: [JobsModule, MemberStoreModule, ProgramModule, ReportModule, StatsModule],
  providers: [
    ConsistencyService,
    NightlyVerify,
    VerificationRepository,
    makeGaugeProvider({
      name: MISMATCHES_METRIC,
      help: 'Mismatches between Redis and MySQL that the latest verify found',
      labelNames: ['program'],
    }),
  ],
  exports: [NightlyVerify, VerificationRepository],
})
export class ConsistencyModule {}
