import { Allow, From, PROGRAM_PATH, sliceOf, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Idempotent, OnceOnly } from '@daymark/reward';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ExcuseBody } from '../protection.schemas';
import {
  ProgramExcuseAnswer,
  ProgramExcuseList,
  ProgramExcusePath,
  ProgramExcuseQuery,
  showExcuse,
} from './program-excuse.schemas';
import { ProgramExcuseService } from './program-excuse.service';

@ApiTags('Streaks')
@Controller(`${PROGRAM_PATH}/excuses`)
export class ProgramExcuseController {
  constructor(private readonly excuses: ProgramExcuseService) {}

  @Post()
  @Allow('server:write', 'Excuse days for every member, as after an outage')
  @Idempotent(ProgramExcuseAnswer)
  async excuseEveryone(
    @InProgram() program: Program,
    @From() caller: Caller,
    @OnceOnly('optional') key: string,
    @Body() body: ExcuseBody,
  ): Promise<ProgramExcuseAnswer> {
    return showExcuse(await this.excuses.add(program, caller.name, key, body));
  }

  @Get()
  @Allow('server:read', 'List the excuses for everyone, newest first')
  @ApiOkResponse({ type: ProgramExcuseList })
  async listProgramExcuses(
    @InProgram() program: Program,
    @Query() page: ProgramExcuseQuery,
  ): Promise<ProgramExcuseList> {
    return sliceOf((await this.excuses.list(program)).map(showExcuse), page);
  }

  @Delete(':excuseId')
  @HttpCode(204)
  @Allow('server:write', 'Take an excuse for everyone back. Safe to repeat')
  @ApiNoContentResponse()
  withdrawProgramExcuse(
    @InProgram() program: Program,
    @From() caller: Caller,
    @Param() path: ProgramExcusePath,
  ): Promise<void> {
    return this.excuses.withdraw(program, caller.name, path.excuseId);
  }
}
