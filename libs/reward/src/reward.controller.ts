import { Allow, ForUser, MEMBER_PATH, sliceOf } from '@daymark/common';
import { MemberReader } from '@daymark/member';
import { InProgram, type Program } from '@daymark/program';
import { cycleOf, type UserId } from '@daymark/rules';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { LedgerService } from './ledger.service';
import { CycleList, CycleQuery, LedgerList, LedgerQuery } from './reward.schemas';

@ApiTags('Rewards')
@Controller(MEMBER_PATH)
export class RewardController {
  constructor(
    private readonly reader: MemberReader,
    private readonly ledger: LedgerService,
  ) {}

  @Get('cycle')
  @Allow('user:read', 'Read the reward strip that today is in')
  @ApiOkResponse({ type: CycleList })
  async getCycle(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() page: CycleQuery,
  ): Promise<CycleList> {
    const { member, today } = await this.reader.read(program, userId);
    return sliceOf(cycleOf(member, today, program.rules), page);
  }

  @Get('ledger')
  @Allow('user:read', "List a member's ledger, latest day first")
  @ApiOkResponse({ type: LedgerList })
  listLedger(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() query: LedgerQuery,
  ): Promise<LedgerList> {
    return this.ledger.list(program, userId, query);
  }
}
