import { Allow } from '@daymark/http';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AuditLog } from './audit-log';
import { AuditList, AuditQuery } from './audit.schemas';

@ApiTags('Credentials')
@Controller('v1/audit')
export class AuditController {
  constructor(private readonly audit: AuditLog) {}

  @Get()
  @Allow('admin', 'List who did what, newest first')
  @ApiOkResponse({ type: AuditList })
  listAudit(@Query() query: AuditQuery): Promise<AuditList> {
    return this.audit.list(query);
  }
}
