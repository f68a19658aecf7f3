import { Allow, dayRange, DayText, PROGRAM_PATH, Repeatable, UserIdInput } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { Name } from '../names';
import { ReachService } from './reach.service';

const Estimate = z.int().describe('Distinct users, with a standard error of 0.81%.');

class ActionPath extends createZodDto(z.object({ action: Name })) {}
class ReachBody extends createZodDto(
  z.strictObject({ userIds: z.array(UserIdInput).min(1).max(1000) }).meta({ example: { userIds: ['ann', 'bob'] } }),
) {}
class ReachQuery extends createZodDto(dayRange(366)) {}
class ReachAnswer extends createZodDto(
  z.object({ estimate: Estimate, days: z.array(z.object({ day: DayText, estimate: Estimate })) }),
) {}

@ApiTags('Marks')
@Controller(`${PROGRAM_PATH}/reach/:action`)
export class ReachController {
  constructor(private readonly reach: ReachService) {}

  @Post()
  @HttpCode(204)
  @Allow('server:write', 'Note up to 1,000 users who did an action today. Safe to repeat')
  @Repeatable()
  @ApiNoContentResponse()
  recordReach(@InProgram() program: Program, @Param() path: ActionPath, @Body() body: ReachBody): Promise<void> {
    return this.reach.record(program, path.action, body.userIds);
  }

  @Get()
  @Allow('server:read', 'Estimate the distinct users of an action, in a range and on each of its days')
  @ApiOkResponse({ type: ReachAnswer })
  getReach(@InProgram() program: Program, @Param() path: ActionPath, @Query() range: ReachQuery): Promise<ReachAnswer> {
    return this.reach.estimate(program, path.action, range);
  }
}
