import { Allow, PROGRAM_PATH } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { PointsReport, PointsReportQuery } from './report.schemas';
import { ReportService } from './report.service';

@ApiTags('Statistics')
@Controller(`${PROGRAM_PATH}/stats`)
export class ReportController {
  constructor(private readonly reports: ReportService) {}

  @Get('points')
  @Allow('server:read', 'Sum the points that came and went, by booking day')
  @ApiOkResponse({ type: PointsReport })
  getPointsReport(@InProgram() program: Program, @Query() query: PointsReportQuery): Promise<PointsReport> {
    return this.reports.report(program, query);
  }
}
