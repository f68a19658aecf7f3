import { Allow, MEMBER_PATH } from '@daymark/common';
import { UserMarks } from '@daymark/marks';
import { Acting, SlowPath, type Act } from '@daymark/member';
import { Controller, Delete, Get, HttpCode } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { MemberExport } from './member-data.schemas';
import { MemberExporter } from './member-exporter';

@ApiTags('Member data')
@Controller(MEMBER_PATH)
export class MemberDataController {
  constructor(
    private readonly exporter: MemberExporter,
    private readonly slowPath: SlowPath,
    private readonly marks: UserMarks,
  ) {}

  @Get('export')
  @Allow('server:read', 'Read all that is stored about a member')
  @ApiOkResponse({ type: MemberExport })
  exportMember(@Acting() act: Act): Promise<MemberExport> {
    return this.exporter.export(act);
  }

  @Delete()
  @HttpCode(204)
  @Allow('server:write', 'Erase a member. Safe to repeat')
  @ApiNoContentResponse()
  async eraseMember(@Acting() act: Act): Promise<void> {
    await this.slowPath.erase(act);
    await this.marks.erase(act.program, act.userId);
  }
}
