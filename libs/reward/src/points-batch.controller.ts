import { Allow, Batch, logRefusedItems, PROGRAM_PATH, validate } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, HttpCode, Post, Req } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { KeyHeader, OnceOnly } from './idempotency';
import { PointsService } from './points.service';
import { PointsBatchAnswer, PointsBatchBody } from './reward.schemas';

@ApiTags('Rewards')
@Controller(PROGRAM_PATH)
export class PointsBatchController {
  constructor(private readonly points: PointsService) {}

  @Post('points')
  @HttpCode(200)
  @Allow('server:write', 'Grant or spend points for up to 1,000 users. The answers come in the same order')
  @ApiBody({ type: PointsBatchBody })
  @KeyHeader(true)
  @ApiOkResponse({ type: PointsBatchAnswer })
  async changePointsMany(
    @InProgram() program: Program,
    @Req() request: FastifyRequest,
    @OnceOnly() key: string,
    @Body() body: unknown,
  ): Promise<PointsBatchAnswer> {
    const answer = await this.points.changeMany(program, request.caller, key, validate(Batch, body).items);
    logRefusedItems(request, answer.items);
    return answer;
  }
}
