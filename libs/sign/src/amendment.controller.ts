import {
  Allow,
  DayPath,
  forbidToSupport,
  forbidToUsers,
  From,
  MEMBER_PATH,
  serveDirectly,
  validate,
  type Caller,
} from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import { contextOf, ForMember, Programs, type MemberContext } from '@daymark/program';
import { Cashier, EntryAnswer, idempotencyKeyOf, Idempotent, OnceOnly } from '@daymark/reward';
import { formatDay, giveMakeUpCards, makeUp, quoteRepair, repair, type Purchase } from '@daymark/rules';
import { Body, Controller, Delete, Get, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiBody, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { CardsBody, MakeUpBody, RepairBody, RepairQuote } from './amendment.schemas';
import { UndoService } from './undo.service';

function purchaseOf(caller: Caller, { payWith, free, price, reason }: RepairBody): Purchase {
  forbidToUsers(caller, '"free"', free);
  forbidToUsers(caller, '"payWith": "external"', payWith === 'external');
  forbidToUsers(caller, '"reason"', reason !== undefined);
  forbidToSupport(caller, 'charge a member: send "free": true', !free);
  return { payWith: free ? 'free' : payWith, price, reason };
}

/** Changes to which days count, after the fact. */
@ApiTags('Check-ins')
@Controller(MEMBER_PATH)
export class AmendmentController {
  constructor(
    private readonly store: MemberStore,
    private readonly cashier: Cashier,
    private readonly undos: UndoService,
    private readonly programs: Programs,
    http: HttpAdapterHost,
  ) {
    serveDirectly(http, 'POST', `${MEMBER_PATH}/make-ups`, { 201: EntryAnswer.schema }, this.makeUp.bind(this));
  }

  @Delete('check-ins/:day')
  @HttpCode(204)
  @Allow('server:write', "Undo today's check-in and its daily reward. Safe to repeat")
  @ApiNoContentResponse()
  undoCheckIn(@ForMember() context: MemberContext, @Param() path: DayPath): Promise<void> {
    return this.undos.undo(context, path.day);
  }

  @Post('make-ups')
  @Allow('user:protect', 'Make up a missed day')
  @ApiBody({ type: MakeUpBody })
  @Idempotent()
  async makeUp(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const context = await contextOf(request, this.programs);
    const [key, body] = [idempotencyKeyOf(request), validate(MakeUpBody.schema, request.body)];
    const purchase = purchaseOf(request.caller, body);
    const answer = await this.cashier.enterOnce(context, key, ['make-ups', body], (member) =>
      makeUp(member, [body.day], purchase, context),
    );
    reply.code(201).send(answer);
  }

  @Get('repair')
  @Allow('user:read', 'Tell what bringing back the last ended streak takes')
  @ApiOkResponse({ type: RepairQuote })
  async quoteRepair(@ForMember() context: MemberContext): Promise<RepairQuote> {
    const { member, stale } = await this.store.read(context.program, context.userId, { months: 'all' });
    const quote = quoteRepair(member, context);
    return { ...quote, days: quote.days.map((day) => formatDay(day)), stale };
  }

  @Post('repairs')
  @Allow('user:protect', 'Make up every day since the last ended streak, or none')
  @ApiBody({ type: RepairBody, required: false })
  @Idempotent()
  repairStreak(
    @ForMember() context: MemberContext,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: RepairBody,
  ): Promise<EntryAnswer> {
    const purchase = purchaseOf(caller, body);
    return this.cashier.enterOnce(context, key, ['repairs', body], (member) => repair(member, purchase, context));
  }

  @Post('make-up-cards')
  @Allow('server:grant', 'Give make-up cards')
  @Idempotent()
  giveMakeUpCards(
    @ForMember() context: MemberContext,
    @OnceOnly() key: string,
    @Body() body: CardsBody,
  ): Promise<EntryAnswer> {
    return this.cashier.enterOnce(context, key, ['make-up-cards', body], (member, today) =>
      giveMakeUpCards(member, body.count, today),
    );
  }
}
