import {
  Allow,
  Batch,
  forbidToUsers,
  logRefusedItems,
  MEMBER_PATH,
  PROGRAM_PATH,
  Repeatable,
  serveDirectly,
  validate,
} from '@daymark/http';
import { contextOf, InProgram, limitMultiplier, Programs, type Program } from '@daymark/program';
import { Body, Controller, HttpCode, Post, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiAcceptedResponse, ApiBody, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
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
  constructor(
    private readonly programs: Programs,
    private readonly checkIns: CheckInService,
    http: HttpAdapterHost,
  ) {
    const answers = { 201: CheckedInAnswer.schema, 200: AlreadyCheckedInAnswer.schema };
    serveDirectly(http, 'POST', `${MEMBER_PATH}/check-ins`, answers, this.checkIn.bind(this));
  }

  @Post('users/:userId/check-ins')
  @Allow('user:write', 'Check a user in. Safe to repeat')
  @Repeatable()
  @ApiBody({ type: CheckInBody, required: false })
  @ApiCreatedResponse({ type: CheckedInAnswer, description: "The day's first check-in" })
  @ApiOkResponse({ type: AlreadyCheckedInAnswer, description: 'A repeat, which pays nothing' })
  @ApiAcceptedResponse({
    type: QueuedAnswer,
    description: 'A store is away. The check-in is safe on disk, and will count',
  })
  async checkIn(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const context = await contextOf(request, this.programs);
    const { caller } = request;
    const { at, timeZone, multiplier } = validate(CheckInBody.schema, request.body);
    forbidToUsers(caller, '"at"', at !== undefined);
    forbidToUsers(caller, '"multiplier"', multiplier !== undefined);
    limitMultiplier(caller, context.program, multiplier);
    const answer = await this.checkIns.checkIn(context, { at, timeZone, multiplier: multiplier ?? caller.multiplier });
    reply.code(STATUS_CODES[answer.status]).send(answer);
  }

  @Post('check-ins')
  @HttpCode(200)
  @Allow('server:write', 'Check in up to 1,000 users. The answers come in the same order')
  @Repeatable()
  @ApiBody({ type: BatchBody })
  @ApiOkResponse({ type: BatchAnswer })
  async checkInMany(
    @InProgram() program: Program,
    @Req() request: FastifyRequest,
    @Body() body: unknown,
  ): Promise<BatchAnswer> {
    const answer = await this.checkIns.checkInMany(program, request.caller, validate(Batch, body).items);
    logRefusedItems(request, answer.items);
    return answer;
  }
}
