import { MemberStoreModule } from '@daymark/member-store';
import { ProgramModule } from '@daymark/program';
import { Module } from '@nestjs/common';
import { makeCounterProvider } from '@willsoto/nestjs-prometheus';
import { BoardKeeper } from './board-keeper';
import { BoardController } from './board.controller';
import { BoardService } from './board.service';
import { CountRepository } from './count.repository';
import { ListMender, REFILLS_METRIC } from './list-mender';
import { Standings } from './standings';
import { TopFinder } from './top-finder';
import { TopLists } from './top-lists';

@Module({
  imports: [MemberStoreModule, ProgramModule],
  controllers: [BoardController],
  providers: [
    BoardKeeper,
    BoardService,
    CountRepository,
    ListMender,
    Standings,
    TopFinder,
    TopLists,
    makeCounterProvider({
      name: REFILLS_METRIC,
      help: "Scans of MySQL because Redis's lists could not account for the top of a leaderboard",
      labelNames: ['board'],
    }),
  ],
  exports: [CountRepository, TopLists],
})
export class BoardsModule {}
