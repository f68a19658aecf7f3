import { Allow, limitFriends, forbidToUsers, ForUser, From, PROGRAM_PATH, type Caller } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { BoardList, BoardPath, BoardQuery, RankAnswer } from './board.schemas';
import { BoardService } from './board.service';

@ApiTags('Leaderboards')
@Controller(`${PROGRAM_PATH}/leaderboards/:board`)
export class BoardController {
  constructor(private readonly boards: BoardService) {}

  @Get()
  @Allow('user:read', 'List the top of a leaderboard, or rank friends among themselves')
  @ApiOkResponse({ type: BoardList })
  getLeaderboard(
    @From() caller: Caller,
    @InProgram() program: Program,
    @Param() path: BoardPath,
    @Query() query: BoardQuery,
  ): Promise<BoardList> {
    forbidToUsers(caller, 'a leaderboard without "user"', query.user === undefined);
    limitFriends(caller, query.user ?? []);
    return this.boards.list(program, path.board, query);
  }

  @Get('users/:userId')
  @Allow('user:read', "Read a member's exact rank")
  @ApiOkResponse({ type: RankAnswer })
  getRank(@InProgram() program: Program, @Param() path: BoardPath, @ForUser() userId: UserId): Promise<RankAnswer> {
    return this.boards.rank(program, path.board, userId);
  }
}
