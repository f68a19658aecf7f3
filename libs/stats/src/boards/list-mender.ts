import { groupBy } from '@daymark/common';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { bestOf, LIST_SIZE } from './ranking';
import { scopeKey, type View } from './scope';
import { Standings } from './standings';
import { TopLists, type ListEntry } from './top-lists';

export const REFILLS_METRIC = 'leaderboard_refills_total';

function byScope(entries: readonly ListEntry[]): [ListEntry, ...ListEntry[]][] {
  return [...groupBy(entries, ({ scope }) => scopeKey(scope)).values()];
}

/** The latest of each. */
function onePerMember(entries: readonly ListEntry[]): ListEntry[] {
  return [...new Map(entries.map((entry) => [entry.userId, entry])).values()];
}

/** Puts the top lists right from MySQL. */
@Injectable()
export class ListMender {
  constructor(
    private readonly standings: Standings,
    private readonly lists: TopLists,
    @InjectMetric(REFILLS_METRIC) private readonly refills: Counter,
  ) {}

  /** Asks MySQL afresh, since an entry that disagrees with a snapshot may just be newer than it. */
  async correct(view: View, doubted: readonly ListEntry[]): Promise<void> {
    if (doubted.length === 0) return;
    const userIds = [...new Set(doubted.map(({ userId }) => userId))];
    const earned = await this.standings.find(view, userIds);
    const values = new Map(earned.map(({ userId, value }) => [userId, value]));
    const overstated = doubted.filter(({ userId, value }) => value > (values.get(userId) ?? 0));
    await this.lists.update(
      view.program,
      byScope(overstated).map((withdrawals) => ({ scope: withdrawals[0].scope, offers: [], withdrawals })),
    );
    await this.offer(view, earned);
  }

  /** Scans the board for the best of each scope, and returns the best of all. */
  async refill(view: View, stopping: AbortSignal): Promise<UserId[]> {
    this.refills.inc({ board: view.board });
    let best: ListEntry[] = [];
    // A short streak matters too: it leads once the longer ones have lapsed.
    const least = (): number => (view.board === 'streak' ? 1 : (best[LIST_SIZE - 1]?.value ?? 0) + 1);
    for await (const entries of this.standings.scan(view, least)) {
      stopping.throwIfAborted();
      best = byScope([...best, ...entries]).flatMap((ofScope) => bestOf(onePerMember(ofScope), LIST_SIZE));
    }
    await this.offer(view, best);
    return bestOf(best, LIST_SIZE).map(({ userId }) => userId);
  }

  private offer(view: View, entries: readonly ListEntry[]): Promise<void> {
    return this.lists.update(
      view.program,
      byScope(entries).map((offers) => ({ scope: offers[0].scope, offers, withdrawals: [] })),
    );
  }
}
