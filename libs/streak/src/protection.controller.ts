import { Allow, forbidToUsers, From, MEMBER_PATH, type Caller } from '@daymark/common';
import { Acting, type Act } from '@daymark/member';
import { Cashier, Idempotent, OnceOnly, type EntryAnswer } from '@daymark/reward';
import { addFreeze, excuse } from '@daymark/rules';
import { Body, Controller, Delete, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiBody, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ExcuseBody, ExcusePath, FreezeBody, TimeZoneBody } from './protection.schemas';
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
  setTimeZone(@Acting() act: Act, @Body() body: TimeZoneBody): Promise<MemberAnswer> {
    return this.protection.move(act, body.timeZone);
  }

  @Post('freezes')
  @Allow('user:write', 'Buy or grant a freeze')
  @ApiBody({ type: FreezeBody, required: false })
  @Idempotent()
  addFreeze(
    @Acting() act: Act,
    @From() caller: Caller,
    @OnceOnly() key: string,
    @Body() body: FreezeBody,
  ): Promise<EntryAnswer> {
    forbidToUsers(caller, '"free"', body.free);
    return this.cashier.enterOnce(act, key, ['freezes', body], (member, today) =>
      addFreeze(member, body.free, today, act.rules),
    );
  }

  @Post('excuses')
  @Allow('server:excuse', 'Excuse days: past ones restore a streak, and future ones pause it')
  @Idempotent()
  addExcuse(@Acting() act: Act, @OnceOnly() key: string, @Body() body: ExcuseBody): Promise<EntryAnswer> {
    return this.cashier.enterOnce(act, key, ['excuses', body], (member, today) =>
      excuse(member, body, body.reason, today, act.rules),
    );
  }

  @Delete('excuses/:entryId')
  @HttpCode(204)
  @Allow('server:excuse', 'Take an excuse back. Safe to repeat')
  @ApiNoContentResponse()
  withdrawExcuse(@Acting() act: Act, @Param() path: ExcusePath): Promise<void> {
    return this.protection.withdrawExcuse(act, path.entryId);
  }
}
