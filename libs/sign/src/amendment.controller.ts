import { Allow, DayPath, forbidToSupport, forbidToUsers, From, MEMBER_PATH, type Caller } from '@daymark/http';
import { ForMember, type MemberContext } from '@daymark/program';
import { Cashier, Idempotent, OnceOnly, type EntryAnswer } from '@daymark/reward';
import { giveMakeUpCards, makeUp } from '@daymark/rules';
import { Body, Controller, Delete, HttpCode, Param, Post } from '@nestjs/common';
import { ApiNoContentResponse, ApiTags } from '@nestjs/swagger';
import { CardsBody, MakeUpBody } from './amendment.schemas';
import { UndoService } from './undo.service';

/** Changes to which days count, after the fact. */
@ApiTags('Check-ins')
@Controller(MEMBER_PATH)
export class AmendmentController {
  constructor(
    private readonly cashier: Cashier,
    private readonly undos: UndoService,
  ) {}

  @Delete('check-ins/:day')
  @HttpCode(204)
  @Allow('server:write', "Undo today's check-in and its daily reward. Safe to repeat")
  @ApiNoContentResponse()
  undoCheckIn(@ForMember() context: MemberContext, @Param() path: DayPath): Promise<void> {
    return this.undos.undo(context, path.day);
  }

  @Post('make-ups')
  @Allow('user:protect', 'Make up a missed day')
  @Idempotent()
  makeUp(
    @ForMember() context: MemberContext,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: MakeUpBody,
  ): Promise<EntryAnswer> {
    forbidToUsers(caller, '"free"', body.free);
    forbidToUsers(caller, '"payWith": "external"', body.payWith === 'external');
    forbidToSupport(caller, 'charge a member: send "free": true', !body.free);
    const payWith = body.free ? 'free' : body.payWith;
    return this.cashier.enterOnce(context, key, ['make-ups', body], (member, today) =>
      makeUp(member, body.day, payWith, today, context),
    );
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
