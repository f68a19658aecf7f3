import { Allow, DayPath, ForUser, MEMBER_PATH } from '@daymark/common';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import {
  CalendarAnswer,
  DayAnswer,
  MemberAnswer,
  MemberQuery,
  MonthPath,
  TrendList,
  TrendQuery,
} from './streak.schemas';
import { StreakService } from './streak.service';

@ApiTags('Streaks')
@Controller(MEMBER_PATH)
export class StreakController {
  constructor(private readonly streaks: StreakService) {}

  @Get()
  @Allow('user:read', 'Read a member. An unknown user reads as zeros')
  @ApiOkResponse({ type: MemberAnswer })
  getMember(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() query: MemberQuery,
  ): Promise<MemberAnswer> {
    return this.streaks.member(program, userId, query.timeZone);
  }

  @Get('check-ins/:day')
  @Allow('user:read', "Read a day's state")
  @ApiOkResponse({ type: DayAnswer })
  getDay(@InProgram() program: Program, @ForUser() userId: UserId, @Param() path: DayPath): Promise<DayAnswer> {
    return this.streaks.day(program, userId, path.day);
  }

  @Get('calendar/:month')
  @Allow('user:read', 'Read every day of a month')
  @ApiOkResponse({ type: CalendarAnswer })
  getCalendar(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: MonthPath,
  ): Promise<CalendarAnswer> {
    return this.streaks.calendar(program, userId, path.month);
  }

  @Get('trend')
  @Allow('user:read', 'Count the days of each month in a range')
  @ApiOkResponse({ type: TrendList })
  getTrend(@InProgram() program: Program, @ForUser() userId: UserId, @Query() query: TrendQuery): Promise<TrendList> {
    return this.streaks.trend(program, userId, query);
  }
}
