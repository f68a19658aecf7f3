import { Allow, forbidToSupport, forbidToUsers, From, MEMBER_PATH, type Caller } from '@daymark/http';
import { ForMember, minuteOf, type MemberContext } from '@daymark/program';
import { Cashier, Idempotent, OnceOnly, type EntryAnswer } from '@daymark/reward';
import { addFreeze, excuse } from '@daymark/rules';
import { Body, Controller, Delete, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiBody, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ExcuseBody, ExcusePath, FreezeBody, ReminderBody, TimeZoneBody } from './protection.schemas';
import { ProtectionService } from './protection.service';
import { MemberAnswer } from './streak.schemas';

@ApiTags('Streaks')
@Controller(MEMBER_PATH)
export class ProtectionController {
  constructor(
    private readonly cashier: Cashier,
    private readonly protection: ProtectionService,
  ) {}

  @Put('time-zone')
  @Allow('user:write', 'Move a member to a time zone, without a check-in')
  @ApiOkResponse({ type: MemberAnswer })
  setTimeZone(@ForMember() context: MemberContext, @Body() body: TimeZoneBody): Promise<MemberAnswer> {
    return this.protection.move(context, body.timeZone);
  }

  @Put('reminder')
  @Allow('user:write', "Set a member's own reminder time, or turn theirs off")
  @ApiOkResponse({ type: MemberAnswer })
  setReminder(@ForMember() context: MemberContext, @Body() { at }: ReminderBody): Promise<MemberAnswer> {
    return this.protection.remind(context, at === null ? 'none' : minuteOf(at));
  }

  @Delete('reminder')
  @Allow('user:write', "Return a member to the program's reminder time")
  @ApiOkResponse({ type: MemberAnswer })
  resetReminder(@ForMember() context: MemberContext): Promise<MemberAnswer> {
    return this.protection.remind(context, 'program');
  }

  @Post('freezes')
  @Allow('user:protect', 'Buy or grant a freeze')
  @ApiBody({ type: FreezeBody, required: false })
  @Idempotent()
  addFreeze(
    @ForMember() context: MemberContext,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: FreezeBody,
  ): Promise<EntryAnswer> {
    forbidToUsers(caller, '"free"', body.free);
    forbidToSupport(caller, 'charge a member: send "free": true', !body.free);
    return this.cashier.enterOnce(context, key, ['freezes', body], (member, today) =>
      addFreeze(member, { payWith: body.free ? 'free' : 'points', price: body.price }, today, context.rules),
    );
  }

  @Post('excuses')
  @Allow('server:excuse', 'Excuse days: past ones restore a streak, and future ones pause it')
  @Idempotent()
  addExcuse(
    @ForMember() context: MemberContext,
    @OnceOnly() key: string,
    @Body() body: ExcuseBody,
  ): Promise<EntryAnswer> {
    return this.cashier.enterOnce(context, key, ['excuses', body], (member) =>
      excuse(member, body, body.reason, context),
    );
  }

  @Delete('excuses/:entryId')
  @HttpCode(204)
  @Allow('server:excuse', 'Take an excuse back. Safe to repeat')
  @ApiNoContentResponse()
  withdrawExcuse(@ForMember() context: MemberContext, @Param() path: ExcusePath): Promise<void> {
    return this.protection.withdrawExcuse(context, path.entryId);
  }
}
