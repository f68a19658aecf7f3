import { audited } from '@daymark/audit';
import { Allow, MEMBER_PATH } from '@daymark/http';
import { ForMember, type MemberContext } from '@daymark/program';
import { Body, Controller, Delete, HttpCode, Put } from '@nestjs/common';
import { ApiNoContentResponse, ApiTags } from '@nestjs/swagger';
import { BlockBody } from './block.schemas';
import { BlockService } from './block.service';

@ApiTags('Member data')
@Controller(`${MEMBER_PATH}/block`)
export class BlockController {
  constructor(private readonly blocks: BlockService) {}

  @Put()
  @HttpCode(204)
  @Allow('server:write', 'Block a user from check-ins, purchases, spends and leaderboards. Safe to repeat')
  @ApiNoContentResponse()
  blockMember(@ForMember() context: MemberContext, @Body() body: BlockBody): Promise<void> {
    return this.blocks.block(audited(context, 'member.blocked', { reason: body.reason }), body);
  }

  @Delete()
  @HttpCode(204)
  @Allow('server:write', 'Lift a block. Safe to repeat')
  @ApiNoContentResponse()
  unblockMember(@ForMember() context: MemberContext): Promise<void> {
    return this.blocks.unblock(audited(context, 'member.unblocked'));
  }
}
