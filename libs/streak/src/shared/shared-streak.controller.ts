import { Allow, limitFriends, ForUser, From, MEMBER_PATH, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { SharedStreakList, SharedStreakQuery } from './shared-streak.schemas';
import { SharedStreakService } from './shared-streak.service';

@ApiTags('Streaks')
@Controller(MEMBER_PATH)
export class SharedStreakController {
  constructor(private readonly streaks: SharedStreakService) {}

  @Get('shared-streaks')
  @Allow('user:read', 'List the streaks that a member shares with friends')
  @ApiOkResponse({ type: SharedStreakList })
  getSharedStreaks(
    @From() caller: Caller,
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Query() query: SharedStreakQuery,
  ): Promise<SharedStreakList> {
    limitFriends(caller, query.user);
    return this.streaks.list(program, userId, query);
  }
}
