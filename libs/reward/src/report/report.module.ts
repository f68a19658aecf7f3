import { JobsModule } from '@daymark/jobs';
import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { Bookkeeper } from './bookkeeper';
import { POINT_METRICS, PointMetrics } from './point.metrics';
import { ReportAuditor } from './report-auditor';
import { ReportFiller } from './report-filler';
import { ReportController } from './report.controller';
import { ReportRepository } from './report.repository';
import { ReportService } from './report.service';

@Module({
  imports: [JobsModule, MemberStoreModule, ProgramModule],
  controllers: [ReportController],
  providers: [Bookkeeper, PointMetrics, ReportAuditor, ReportFiller, ReportRepository, ReportService, ...POINT_METRICS],
  exports: [ReportAuditor],
})
export class ReportModule {}
