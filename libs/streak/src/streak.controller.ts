import { Allow, DayPath, ForUser, MEMBER_PATH, serveDirectly, validate } from '@daymark/http';
import { contextOf, InProgram, Programs, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { ZoneQuery } from '@daymark/views';
import { Controller, Get, Param, Query, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiOkResponse, ApiParam, ApiQuery, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  CalendarAnswer,
  DayAnswer,
  EndingAnswer,
  EndingList,
  EndingsQuery,
  MemberAnswer,
  MonthPath,
  TrendList,
  TrendQuery,
  WeekdaysAnswer,
  WeekdaysQuery,
} from './streak.schemas';
import { StreakService } from './streak.service';

@ApiTags('Streaks')
@Controller(MEMBER_PATH)
export class StreakController {
  constructor(
    private readonly programs: Programs,
    private readonly streaks: StreakService,
    http: HttpAdapterHost,
  ) {
    serveDirectly(http, 'GET', MEMBER_PATH, { 200: MemberAnswer.schema }, this.getMember.bind(this));
    serveDirectly(
      http,
      'GET',
      `${MEMBER_PATH}/calendar/:month`,
      { 200: CalendarAnswer.schema },
      this.getCalendar.bind(this),
    );
  }

  @Get()
  @Allow('user:read', 'Read a member. An unknown user reads as zeros')
  @ApiOkResponse({ type: MemberAnswer })
  @ApiQuery({ type: ZoneQuery })
  async getMember(@Req() request: FastifyRequest, @Res() reply: FastifyReply, @Query() query: unknown): Promise<void> {
    const { program, userId } = await contextOf(request, this.programs);
    reply.send(await this.streaks.member(program, userId, validate(ZoneQuery.schema, query).timeZone));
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
  @ApiParam({ name: 'month', description: 'As YYYY-MM.', type: String })
  @ApiQuery({ type: ZoneQuery })
  async getCalendar(
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
    @Query() query: unknown,
  ): Promise<void> {
    const { program, userId } = await contextOf(request, this.programs);
    const { month } = validate(MonthPath, request.params);
    reply.send(await this.streaks.calendar(program, userId, month, validate(ZoneQuery.schema, query).timeZone));
  }

  @Get('weekdays')
  @Allow('user:read', "Count a member's days and misses in a range, by weekday")
  @ApiOkResponse({ type: WeekdaysAnswer })
  getWeekdays(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() range: WeekdaysQuery,
  ): Promise<WeekdaysAnswer> {
    return this.streaks.weekdays(program, userId, range);
  }

  @Get('last-ending')
  @Allow('user:read', 'Tell how the latest streak that has ended came to its end')
  @ApiOkResponse({ type: EndingAnswer })
  getLastEnding(@InProgram() program: Program, @ForUser() userId: UserId): Promise<EndingAnswer> {
    return this.streaks.lastEnding(program, userId);
  }

  @Get('endings')
  @Allow('user:read', 'Tell how each streak that has ended came to its end, the latest first')
  @ApiOkResponse({ type: EndingList })
  listEndings(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() page: EndingsQuery,
  ): Promise<EndingList> {
    return this.streaks.endings(program, userId, page);
  }

  @Get('trend')
  @Allow('user:read', 'Count the days of each month in a range')
  @ApiOkResponse({ type: TrendList })
  getTrend(@InProgram() program: Program, @ForUser() userId: UserId, @Query() query: TrendQuery): Promise<TrendList> {
    return this.streaks.trend(program, userId, query);
  }
}
