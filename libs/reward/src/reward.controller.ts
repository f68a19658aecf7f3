import { audited } from '@daymark/audit';
import { Allow, MEMBER_PATH, pageOf, serveDirectly, validate } from '@daymark/http';
import { MemberStore, placeOf, type LedgerEntry } from '@daymark/member-store';
import { contextOf, ForMember, Programs, type MemberContext } from '@daymark/program';
import { showEntryTo } from '@daymark/views';
import { Body, Controller, Get, Param, Post, Query, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiBody, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Cashier } from './cashier';
import { idempotencyKeyOf, Idempotent, OnceOnly } from './idempotency';
import { PointsService } from './points.service';
import { EntryAnswer, EntryPath, LedgerList, LedgerQuery, PointsBody, RefundBody } from './reward.schemas';

@ApiTags('Rewards')
@Controller(MEMBER_PATH)
export class RewardController {
  constructor(
    private readonly store: MemberStore,
    private readonly cashier: Cashier,
    private readonly points: PointsService,
    private readonly programs: Programs,
    http: HttpAdapterHost,
  ) {
    serveDirectly(http, 'POST', `${MEMBER_PATH}/points`, { 201: EntryAnswer.schema }, this.changePoints.bind(this));
  }

  @Post('points')
  @Allow('server:grant', 'Grant or spend points')
  @ApiBody({ type: PointsBody })
  @Idempotent()
  async changePoints(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const context = await contextOf(request, this.programs);
    const [key, body] = [idempotencyKeyOf(request), validate(PointsBody.schema, request.body)];
    reply.code(201).send(await this.points.change(context, request.caller, key, body));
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
