import { audited } from '@daymark/audit';
import {
  Allow,
  forbidToSupport,
  ForUser,
  From,
  limitGrant,
  MEMBER_PATH,
  pageOf,
  sliceOf,
  type Caller,
} from '@daymark/http';
import { MemberStore, placeOf, type LedgerEntry } from '@daymark/member-store';
import { ForMember, InProgram, type MemberContext, type Program } from '@daymark/program';
import { changePoints, cycleOf, type UserId } from '@daymark/rules';
import { showEntryTo } from '@daymark/views';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Cashier } from './cashier';
import { Idempotent, OnceOnly } from './idempotency';
import {
  CycleList,
  CycleQuery,
  EntryAnswer,
  EntryPath,
  LedgerList,
  LedgerQuery,
  PointsBody,
  RefundBody,
} from './reward.schemas';

@ApiTags('Rewards')
@Controller(MEMBER_PATH)
export class RewardController {
  constructor(
    private readonly store: MemberStore,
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
    const { member, today, stale } = await this.store.read(program, userId);
    return { ...sliceOf(cycleOf(member, today, program.rules), page), stale };
  }

  @Post('points')
  @Allow('server:grant', 'Grant or spend points')
  @Idempotent()
  changePoints(
    @ForMember() context: MemberContext,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: PointsBody,
  ): Promise<EntryAnswer> {
    forbidToSupport(caller, 'spend points', body.amount < 0);
    limitGrant(caller, body.amount);
    return this.cashier.enterOnce(context, key, ['points', body], (member) =>
      changePoints(member, body.amount, body.reason, context),
    );
  }

  @Post('ledger/:entryId/refunds')
  @Allow('server:write', 'Give a spend back, or take a grant back')
  @Idempotent()
  refundEntry(
    @ForMember() context: MemberContext,
    @OnceOnly() key: string,
    @Param() path: EntryPath,
    @Body() body: RefundBody,
  ): Promise<EntryAnswer> {
    const request = { ...body, of: path.entryId };
    return this.cashier.refund(
      audited(context, 'entry.refunded', { of: request.of, amount: body.amount }),
      key,
      request,
    );
  }

  @Get('ledger')
  @Allow('user:read', "List a member's ledger, latest first")
  @ApiOkResponse({ type: LedgerList })
  async listLedger(@ForMember() context: MemberContext, @Query() query: LedgerQuery): Promise<LedgerList> {
    const { from, to, kind: kinds, order, limit, cursor } = query;
    const after = cursor && { ...cursor, bookedAt: cursor.bookedAt ?? 0 };
    const wanted = { from, to, kinds, order, after, count: limit + 1 };
    const { entries, stale } = await this.store.readLedger(context.program, context.userId, wanted);
    const positionOf = (entry: LedgerEntry): number[] => {
      const { day, sequence, bookedAt } = placeOf(entry, context.rules);
      return order === 'booked' ? [day, sequence, bookedAt] : [day, sequence];
    };
    return { ...pageOf(entries, limit, positionOf, (entry) => showEntryTo(context, entry)), stale };
  }
}
