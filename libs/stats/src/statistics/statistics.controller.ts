import { Allow, PROGRAM_PATH } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import {
  Active,
  DailyList,
  PageQuery,
  RangePageQuery,
  RangeQuery,
  RetentionList,
  StreakList,
} from './statistics.schemas';
import { StatisticsService } from './statistics.service';

@ApiTags('Statistics')
@Controller(`${PROGRAM_PATH}/stats`)
export class StatisticsController {
  constructor(private readonly statistics: StatisticsService) {}

  @Get('daily')
  @Allow('server:read', 'Count the members and the new members of each day')
  @ApiOkResponse({ type: DailyList })
  getDailyStats(@InProgram() program: Program, @Query() query: RangePageQuery): Promise<DailyList> {
    return this.statistics.daily(program, query);
  }

  @Get('active')
  @Allow('server:read', 'Count the members of any day, and of every day, in a range')
  @ApiOkResponse({ type: Active })
  getActiveStats(@InProgram() program: Program, @Query() query: RangeQuery): Promise<Active> {
    return this.statistics.active(program, query);
  }

  @Get('retention')
  @Allow('server:read', "Count how many of each day's new members came back")
  @ApiOkResponse({ type: RetentionList })
  getRetention(@InProgram() program: Program, @Query() query: RangePageQuery): Promise<RetentionList> {
    return this.statistics.retention(program, query);
  }

  @Get('streaks')
  @Allow('server:read', 'Count the members with each length of current streak')
  @ApiOkResponse({ type: StreakList })
  getStreakSpread(@InProgram() program: Program, @Query() page: PageQuery): Promise<StreakList> {
    return this.statistics.streaks(program, page);
  }
}
