import { Allow, forbidToUsers, From, PROGRAM_PATH, type Caller } from '@daymark/common';
import { Acting, type Act } from '@daymark/member';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, HttpCode, Post, Res } from '@nestjs/common';
import { ApiAcceptedResponse, ApiBody, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import {
  AlreadyCheckedInAnswer,
  BatchAnswer,
  BatchBody,
  CheckedInAnswer,
  CheckInBody,
  QueuedAnswer,
} from './check-in.schemas';
import { CheckInService } from './check-in.service';

const STATUS_CODES = { checked_in: 201, already_checked_in: 200, queued: 202 };

@ApiTags('Check-ins')
@Controller(PROGRAM_PATH)
export class SignController {
  constructor(private readonly checkIns: CheckInService) {}

  @Post('users/:userId/check-ins')
  @Allow('user:write', 'Check a user in. Safe to repeat')
  @ApiBody({ type: CheckInBody, required: false })
  @ApiCreatedResponse({ type: CheckedInAnswer, description: "The day's first check-in" })
  @ApiOkResponse({ type: AlreadyCheckedInAnswer, description: 'A repeat, which pays nothing' })
  @ApiAcceptedResponse({
    type: QueuedAnswer,
    description: 'A store is away. The check-in is safe on disk, and will count',
  })
  async checkIn(
    @Acting() act: Act,
    @From() caller: Caller,
    @Body() body: CheckInBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    forbidToUsers(caller, '"at"', body.at !== undefined);
    forbidToUsers(caller, '"multiplier"', body.multiplier !== undefined);
    const answer = await this.checkIns.checkIn(act, { ...body, multiplier: body.multiplier ?? caller.multiplier });
    reply.code(STATUS_CODES[answer.status]).send(answer);
  }

  @Post('check-ins')
  @HttpCode(200)
  @Allow('server:write', 'Check in up to 1,000 users. The answers come in the same order')
  @ApiOkResponse({ type: BatchAnswer })
  checkInMany(@InProgram() program: Program, @From() caller: Caller, @Body() body: BatchBody): Promise<BatchAnswer> {
    return this.checkIns.checkInMany(program, caller.name, body);
  }
}
