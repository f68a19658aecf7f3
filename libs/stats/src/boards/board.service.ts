import { Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { sliceOf } from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import {
  countWithin,
  isBlocked,
  knownCountIn,
  mergeMonths,
  monthsWithin,
  type Member,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { BoardCache } from './board-cache';
import type { BoardList, BoardQuery, RankAnswer } from './board.schemas';
import { CountRepository } from './count.repository';
import { bestOf, rankAmong, rankOf } from './ranking';
import { goesByDays, viewOf, type Board, type Score, type View } from './scope';
import { TopFinder } from './top-finder';

/** A refill that takes longer goes on, and serves a later request. */
const TOP_WAIT_MS = 5000;

/** Undefined where it takes a month that the member's record no longer holds. */
function valueOf(member: Member, view: View): number | undefined {
  if (goesByDays(view)) return knownCountIn(member, view.days);
  return view.board === 'streak' ? member.streak : member.totalDays;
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
    private readonly finder: TopFinder,
  ) {}

  async list(program: Program, board: Board, query: BoardQuery): Promise<BoardList> {
    const { user, limit = Infinity, cursor } = query;
    if (user) return sliceOf(await this.friends(viewOf(program, board), user), { limit, cursor });
    const notReady = (): Error => new Unavailable('The leaderboard is still being loaded from MySQL.');
    return sliceOf(await within(TOP_WAIT_MS, this.tops.get(program, board), notReady), { limit, cursor });
  }

  async rank(program: Program, board: Board, userId: UserId): Promise<RankAnswer> {
    const [score] = await this.scoresOf(viewOf(program, board), [userId]);
    if (!score?.value) return { rank: null, value: 0 };
    return { rank: rankOf(score.value, await this.counts.get(program, board)), value: score.value };
  }

  private async friends(view: View, userIds: readonly UserId[]): Promise<BoardList['items']> {
    const scores = await this.scoresOf(view, userIds);
    const zeros = scores.filter(({ value }) => value === 0);
    return [...rankAmong(scores), ...bestOf(zeros, zeros.length).map((score) => ({ rank: null, ...score }))];
  }

  /** The values of this instant. Blocked members are left out. */
  private async scoresOf(view: View, userIds: readonly UserId[]): Promise<Score[]> {
    const known = (await this.store.readMany(view.program, userIds))
      .filter(({ member }) => !isBlocked(member))
      .map(({ userId, member }) => ({ userId, member, value: valueOf(member, view) }));
    const unsure = known.filter(({ value }) => value === undefined).map(({ userId }) => userId);
    const archived = await this.store.readMonths(view.program, unsure, monthsWithin(view.days));
    return known.map(({ userId, member, value }) => ({
      userId,
      value: value ?? countWithin(mergeMonths(member.months, archived.get(userId)), view.days),
    }));
  }
}
