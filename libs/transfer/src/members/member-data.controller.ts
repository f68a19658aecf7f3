import { audited } from '@daymark/audit';
import { UserEngagement } from '@daymark/engagement';
import { Allow, MEMBER_PATH } from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import { ForMember, type MemberContext } from '@daymark/program';
import { EntryAnswer, Idempotent, OnceOnly } from '@daymark/reward';
import { Body, Controller, Delete, Get, HttpCode, Post } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { MemberExport, MergeBody } from './member-data.schemas';
import { MemberExporter } from './member-exporter';
import { Merger } from './merger';

@ApiTags('Member data')
@Controller(MEMBER_PATH)
export class MemberDataController {
  constructor(
    private readonly exporter: MemberExporter,
    private readonly merger: Merger,
    private readonly store: MemberStore,
    private readonly engagement: UserEngagement,
  ) {}

  @Get('export')
  @Allow('server:read', 'Read all that is stored about a member')
  @ApiOkResponse({ type: MemberExport })
  exportMember(@ForMember() context: MemberContext): Promise<MemberExport> {
    return this.exporter.export(audited(context, 'member.exported'));
  }

  @Post('merges')
  @Allow('server:write', "Join a guest's days and points into this member")
  @Idempotent()
  mergeMember(
    @ForMember() context: MemberContext,
    @OnceOnly() key: string,
    @Body() body: MergeBody,
  ): Promise<EntryAnswer> {
    return this.merger.merge(context, key, body);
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
