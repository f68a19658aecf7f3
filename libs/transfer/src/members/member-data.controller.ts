import { audited } from '@daymark/audit';
import { UserEngagement } from '@daymark/engagement';
import { Allow, MEMBER_PATH } from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import { ForMember, type MemberContext } from '@daymark/program';
import { Controller, Delete, Get, HttpCode } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { MemberExport } from './member-data.schemas';
import { MemberExporter } from './member-exporter';

@ApiTags('Member data')
@Controller(MEMBER_PATH)
export class MemberDataController {
  constructor(
    private readonly exporter: MemberExporter,
    private readonly store: MemberStore,
    private readonly engagement: UserEngagement,
  ) {}

  @Get('export')
  @Allow('server:read', 'Read all that is stored about a member')
  @ApiOkResponse({ type: MemberExport })
  exportMember(@ForMember() context: MemberContext): Promise<MemberExport> {
    return this.exporter.export(audited(context, 'member.exported'));
  }

  @Delete()
  @HttpCode(204)
  @Allow('server:write', 'Erase a member. Safe to repeat')
  @ApiNoContentResponse()
  async eraseMember(@ForMember() context: MemberContext): Promise<void> {
    await this.store.erase(audited(context, 'member.erased'));
    await this.engagement.erase(context.program, context.userId);
  }
}
