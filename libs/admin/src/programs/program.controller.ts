import { Allow, formatInstant } from '@daymark/http';
import { InProgram, ProgramIdInPath, type Program } from '@daymark/program';
import { Body, Controller, Delete, Get, HttpCode, Put, Query, Res } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import {
  ClockAnswer,
  ClockBody,
  ProgramAnswer,
  ProgramBody,
  ProgramList,
  ProgramsQuery,
  RemovalQuery,
} from './program.schemas';
import { ProgramService, showProgram } from './program.service';

@ApiTags('Programs')
@Controller('v1/programs')
export class ProgramController {
  constructor(private readonly programs: ProgramService) {}

  @Get()
  @Allow('admin', 'List the programs')
  @ApiOkResponse({ type: ProgramList })
  listPrograms(@Query() query: ProgramsQuery): Promise<ProgramList> {
    return this.programs.list(query);
  }

  @Put(':program')
  @Allow('admin', 'Create a program, or replace its settings')
  @ApiCreatedResponse({ type: ProgramAnswer })
  @ApiOkResponse({ type: ProgramAnswer })
  async putProgram(
    @ProgramIdInPath() id: string,
    @Body() body: ProgramBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const { program, isNew } = await this.programs.put(id, body);
    reply.code(isNew ? 201 : 200).send(showProgram(program));
  }

  @Get(':program')
  @Allow('user:read', "Read a program's settings")
  @ApiOkResponse({ type: ProgramAnswer })
  getProgram(@InProgram() program: Program): ProgramAnswer {
    return showProgram(program);
  }

  @Delete(':program')
  @HttpCode(204)
  @Allow('admin', 'Remove a program and all its data')
  @ApiNoContentResponse()
  removeProgram(@InProgram() program: Program, @Query() query: RemovalQuery): Promise<void> {
    return this.programs.remove(program, query.confirm);
  }

  @Put(':program/clock')
  @Allow('admin', "Move a sandbox's clock forward")
  @ApiOkResponse({ type: ClockAnswer })
  async setClock(@InProgram() program: Program, @Body() { now }: ClockBody): Promise<ClockAnswer> {
    await this.programs.setClock(program, now);
    return { now: formatInstant(now) };
  }
}
