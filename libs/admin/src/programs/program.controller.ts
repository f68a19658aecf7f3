import { Allow, From, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Controller, Delete, Get, HttpCode, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ProgramList, ProgramsQuery, RemovalQuery } from './program.schemas';
import { ProgramService } from './program.service';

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

  @Delete(':program')
  @HttpCode(204)
  @Allow('admin', 'Remove a program and all its data')
  @ApiNoContentResponse()
  removeProgram(@InProgram() program: Program, @From() caller: Caller, @Query() query: RemovalQuery): Promise<void> {
    return this.programs.remove(program, query.confirm, caller.name);
  }
}
