import { Allow, formatInstant, PROGRAM_PATH } from '@daymark/http';
import { InProgram, ProgramIdInPath, type Program } from '@daymark/program';
import {
  Body,
  Controller,
  createParamDecorator,
  Get,
  Patch,
  Put,
  Query,
  Res,
  type ExecutionContext,
} from '@nestjs/common';
import { ApiConsumes, ApiCreatedResponse, ApiHeader, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { etagOf } from './etag';
import {
  ClockAnswer,
  ClockBody,
  ProgramAnswer,
  ProgramBody,
  ProgramPatchBody,
  RevisionList,
  RevisionsQuery,
  WriteQuery,
} from './program.schemas';
import { showProgram } from './program.service';
import { SettingsService, type Writing, type Written } from './settings.service';

const IF_MATCH = {
  name: 'If-Match',
  required: false,
  description: 'The `ETag` that was read. If the settings have changed since, the answer is 412.',
};
const WITH_ETAG = {
  type: ProgramAnswer,
  headers: {
    ETag: { description: 'Of the stored settings. The clock has no part in it.', schema: { type: 'string' } },
  },
};

type Writer = Omit<Writing, 'dryRun'>;

const ByWriter = createParamDecorator((_: unknown, context: ExecutionContext): Writer => {
  const { caller, headers } = context.switchToHttp().getRequest<FastifyRequest>();
  return { caller, ifMatch: headers['if-match'] };
});

function answer(reply: FastifyReply, id: string, { isNew, stored, ...state }: Written): void {
  if (stored) reply.header('etag', etagOf(stored));
  reply.code(isNew && stored ? 201 : 200).send(showProgram({ id, ...state }));
}

@ApiTags('Programs')
@Controller(PROGRAM_PATH)
export class SettingsController {
  constructor(private readonly settings: SettingsService) {}

  @Get()
  @Allow('user:read', "Read a program's settings")
  @ApiOkResponse(WITH_ETAG)
  getProgram(@InProgram() program: Program, @Res() reply: FastifyReply): void {
    reply.header('etag', etagOf(program.settings)).send(showProgram(program));
  }

  @Put()
  @Allow('server:manage', 'Create a program, or replace all its settings')
  @ApiHeader(IF_MATCH)
  @ApiCreatedResponse(WITH_ETAG)
  @ApiOkResponse(WITH_ETAG)
  async putProgram(
    @ProgramIdInPath() id: string,
    @ByWriter() writer: Writer,
    @Body() body: ProgramBody,
    @Query() query: WriteQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    answer(reply, id, await this.settings.put(id, body, { ...writer, ...query }));
  }

  @Patch()
  @Allow('server:manage', "Change some of a program's settings, with a JSON merge patch")
  @ApiConsumes('application/json', 'application/merge-patch+json')
  @ApiHeader(IF_MATCH)
  @ApiOkResponse(WITH_ETAG)
  async patchProgram(
    @ProgramIdInPath() id: string,
    @ByWriter() writer: Writer,
    @Body() body: ProgramPatchBody,
    @Query() query: WriteQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    answer(reply, id, await this.settings.patch(id, body, { ...writer, ...query }));
  }

  @Get('revisions')
  @Allow('server:read', "List what a program's settings have been, newest first")
  @ApiOkResponse({ type: RevisionList })
  listRevisions(@InProgram() program: Program, @Query() query: RevisionsQuery): Promise<RevisionList> {
    return this.settings.listRevisions(program, query);
  }

  @Put('clock')
  @Allow('server:manage', "Move a sandbox's clock forward")
  @ApiOkResponse({ type: ClockAnswer })
  async setClock(@InProgram() program: Program, @Body() { now }: ClockBody): Promise<ClockAnswer> {
    await this.settings.setClock(program, now);
    return { now: formatInstant(now) };
  }
}
