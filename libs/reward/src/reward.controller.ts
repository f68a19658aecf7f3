import { Allow, ForUser, MEMBER_PATH, sliceOf } from '@daymark/common';
import { Acting, MemberReader, type Act } from '@daymark/member';
import { InProgram, type Program } from '@daymark/program';
import { changePoints, cycleOf, type UserId } from '@daymark/rules';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Cashier } from './cashier';
import { Idempotent, OnceOnly } from './idempotency';
import { LedgerService } from './ledger.service';
import { CycleList, CycleQuery, EntryAnswer, LedgerList, LedgerQuery, PointsBody } from './reward.schemas';

@ApiTags('Rewards')
@Controller(MEMBER_PATH)
export class RewardController {
  constructor(
    private readonly reader: MemberReader,
    private readonly ledger: LedgerService,
    private readonly cashier: Cashier,
  ) {}

  @Get('cycle')
  @Allow('user:read', 'Read the reward strip that today is in')
  @ApiOkResponse({ type: CycleList })
  async getCycle(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() page: CycleQuery,
  ): Promise<CycleList> {
    const { member, today, stale } = await this.reader.read(program, userId);
    return { ...sliceOf(cycleOf(member, today, program.rules), page), stale };
  }

  @Post('points')
  @Allow('server:write', 'Grant or spend points')
  @Idempotent()
  changePoints(@Acting() act: Act, @OnceOnly() key: string, @Body() body: PointsBody): Promise<EntryAnswer> {
    return this.cashier.enterOnce(act, key, ['points', body], (member, today) =>
      changePoints(member, body.amount, body.reason, today),
    );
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
