import { Allow, Batch, From, PROGRAM_PATH, validate, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiBody, ApiOkResponse, ApiTags } from '@nestjs/swagger';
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
  changePointsMany(
    @InProgram() program: Program,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: unknown,
  ): Promise<PointsBatchAnswer> {
    return this.points.changeMany(program, caller, key, validate(Batch, body).items);
  }
}
