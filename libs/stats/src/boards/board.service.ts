import { Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { sliceOf } from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { countOf, holds, type Member, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { BoardCache } from './board-cache';
import type { BoardList, BoardQuery, RankAnswer } from './board.schemas';
import { CountRepository } from './count.repository';
import { rankAmong, rankOf } from './ranking';
import { asRanked, viewOf, type Board, type Score, type View } from './scope';
import { Standings } from './standings';
import { TopFinder } from './top-finder';

/** A refill that takes longer goes on, and serves a later request. */
const TOP_WAIT_MS = 5000;

/** Null for a month that the member's record no longer holds. */
function valueOf(member: Member, { board, month }: View): number | null {
  if (board === 'month') return holds(member, month) ? countOf(member.months, month) : null;
  return board === 'streak' ? member.streak : member.totalDays;
}

@Injectable()
export class BoardService {
  private readonly tops = new BoardCache((program, board) => this.finder.find(program, board));
  private readonly counts = new BoardCache((program, board) =>
    this.database.use((sql) => this.countRepository.counts(sql, viewOf(program, board))),
  );

  constructor(
    private readonly database: Database,
    private readonly store: MemberStore,
    private readonly countRepository: CountRepository,
    private readonly standings: Standings,
    private readonly finder: TopFinder,
  ) {}

  async list(program: Program, board: Board, query: BoardQuery): Promise<BoardList> {
    if (query.user) return sliceOf(rankAmong(await this.scoresOf(viewOf(program, board), query.user)), query);
    const notReady = (): Error => new Unavailable('The leaderboard is still being loaded from MySQL.');
    return sliceOf(await within(TOP_WAIT_MS, this.tops.get(program, board), notReady), query);
  }

  async rank(program: Program, board: Board, userId: UserId): Promise<RankAnswer> {
    const [score] = await this.scoresOf(viewOf(program, board), [userId]);
    if (!score) return { rank: null, value: 0 };
    return { rank: rankOf(score.value, await this.counts.get(program, board)), value: score.value };
  }

  /** The values of this instant. Members at zero are left out. */
  private async scoresOf(view: View, userIds: readonly UserId[]): Promise<Score[]> {
    const scores: Score[] = [];
    const archived: UserId[] = [];
    await Promise.all(
      userIds.map(async (userId) => {
        const value = valueOf(asRanked((await this.store.read(view.program, userId)).member), view);
        if (value === null) archived.push(userId);
        else if (value > 0) scores.push({ userId, value });
      }),
    );
    if (archived.length === 0) return scores;
    return [...scores, ...(await this.standings.find(view, archived))];
  }
}
