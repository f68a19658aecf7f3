import type { Sql } from '@daymark/database';
import { Allow, forbidden, From, PROGRAM_PATH, streamBody, type Caller } from '@daymark/http';
import { JobAnswer, JobService } from '@daymark/jobs';
import { InProgram, type Program } from '@daymark/program';
import { Controller, HttpCode, Post, Query, Req } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiAcceptedResponse, ApiBody, ApiConsumes, ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { ImportQuery } from './import.schemas';
import { MAX_FILE_BYTES, tooLarge, UploadRepository } from './upload.repository';

const PATH = `${PROGRAM_PATH}/imports`;

@ApiTags('Import and export')
@Controller(PATH)
export class ImportController {
  constructor(
    private readonly uploads: UploadRepository,
    private readonly jobs: JobService,
    http: HttpAdapterHost,
  ) {
    streamBody(http, PATH);
  }

  @Post()
  @HttpCode(202)
  @Allow('server:manage', 'Import check-ins, or opening balances and zones, from a CSV or JSON Lines file')
  @ApiConsumes('application/octet-stream')
  @ApiBody({ description: "The file's bytes.", schema: { type: 'string', format: 'binary' } })
  @ApiAcceptedResponse({ type: JobAnswer })
  async startImport(
    @InProgram() program: Program,
    @From() caller: Caller,
    @Query() query: ImportQuery,
    @Req() request: FastifyRequest,
  ): Promise<JobAnswer> {
    if (caller.maxGrant !== undefined)
      throw forbidden('A key with maxGrant may not import, since a file can set balances.', { because: 'max_grant' });
    if (Number(request.headers['content-length']) > MAX_FILE_BYTES) throw tooLarge();
    const { importId, bytes } = await this.uploads.receive(
      program.key,
      request.raw.iterator({ destroyOnReturn: false }),
    );
    const assign = (sql: Sql, jobId: string): Promise<void> =>
      this.uploads.assign(sql, { programKey: program.key, importId }, jobId);
    const deed = { by: caller.name, action: 'import.started', details: { bytes, dryRun: query.dryRun } } as const;
    return this.jobs.start(program, { ...query, kind: 'import', importId, bytes }, deed, assign);
  }
}
