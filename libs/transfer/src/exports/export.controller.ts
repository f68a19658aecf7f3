import { AuditLog } from '@daymark/audit';
import { Allow, From, logFailure, PROGRAM_PATH, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiOkResponse, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { ExportQuery } from './export.schemas';
import { ExportService } from './export.service';
import { FORMATS } from './formats';

@ApiTags('Import and export')
@Controller(`${PROGRAM_PATH}/export`)
export class ExportController {
  constructor(
    private readonly exports: ExportService,
    private readonly audit: AuditLog,
  ) {}

  @Get()
  @Allow('server:export', "Stream a program's days, balances or ledger")
  @ApiProduces('text/csv', 'application/x-ndjson')
  @ApiOkResponse({ schema: { type: 'string' } })
  async exportProgram(
    @InProgram() program: Program,
    @From() caller: Caller,
    @Query() query: ExportQuery,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const stream = await this.exports.open(program, query);
    const details = { contents: query.contents, format: query.format };
    await this.audit
      .recordAlone({ by: caller.name, action: 'export.started', program, details })
      .catch((error: unknown) => {
        stream.destroy();
        throw error;
      });
    // Once the answer has begun, a failure can only cut the connection.
    stream.once('error', (error) => logFailure(reply.request, error));
    const name = `${program.id}-${query.contents}.${query.format}`;
    await reply
      .type(FORMATS[query.format].type)
      .header('content-disposition', `attachment; filename="${name}"`)
      .send(stream);
  }
}
