import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import type { Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Tasks } from '@daymark/tasks';
import { Injectable, Logger } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { CountRepository } from './count.repository';
import { ListMender } from './list-mender';
import { bestOf, LIST_SIZE, rankAmong, TOP_SIZE, topValues, type Ranked } from './ranking';
import { viewOf, type Board } from './scope';
import { Standings } from './standings';
import { TopLists, type ListEntry } from './top-lists';

/** Lists are written just after MySQL commits, so each attempt gives them longer to catch up with its snapshot. */
const CATCH_UP_MS = [0, 50, 300];
const DISPUTE_TTL_MS = 60_000;
const MAX_DISPUTES = 1000;

interface Attempt {
  readonly top: Ranked[];
  /** Whether the counts say that nobody is missing from it. */
  readonly isProven: boolean;
}

/** Finds the top of a board. Redis names candidates, and one MySQL snapshot gives their values and the proof. */
@Injectable()
export class TopFinder {
  private readonly logger = new Logger('Leaderboards');
  /** What a scan found on boards whose counts even it could not meet. Another scan would do no better. */
  private readonly disputes = new LRUCache<string, UserId[]>({ max: MAX_DISPUTES, ttl: DISPUTE_TTL_MS });

  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly counts: CountRepository,
    private readonly standings: Standings,
    private readonly lists: TopLists,
    private readonly mender: ListMender,
    private readonly tasks: Tasks,
  ) {}

  async find(program: Program, board: Board): Promise<Ranked[]> {
    const name = `${program.key}:${program.revision}:${board}`;
    const scanned = this.disputes.get(name);
    if (scanned) return (await this.attempt(program, board, new Set(scanned), 0)).top;
    const listed = await this.prove(program, board, []);
    if (listed.isProven) return listed.top;

    const signal = this.tasks.stopping;
    return this.locks.holdWhenFree(`refill:${program.key}`, signal, async () => {
      // Whoever held the lock may have done the work.
      const meanwhile = await this.attempt(program, board, new Set(), 0);
      if (meanwhile.isProven) return meanwhile.top;
      const best = await this.mender.refill(viewOf(program, board), signal);
      const { top, isProven } = await this.prove(program, board, best);
      if (!isProven) {
        this.disputes.set(name, best);
        this.logger.warn(`board_count disagrees with the members on the ${board} board of "${program.id}".`);
      }
      return top;
    });
  }

  private async prove(program: Program, board: Board, known: readonly UserId[]): Promise<Attempt> {
    // Candidates add up over the attempts, since a busy list can drop a member whom the next snapshot needs.
    const candidates = new Set(known);
    let attempt: Attempt = { top: [], isProven: false };
    for (const catchUpMs of CATCH_UP_MS) {
      if (!attempt.isProven) attempt = await this.attempt(program, board, candidates, catchUpMs);
    }
    return attempt;
  }

  private async attempt(program: Program, board: Board, candidates: Set<UserId>, catchUpMs: number): Promise<Attempt> {
    const view = viewOf(program, board);
    const { expected, listed, earned } = await this.database.transaction(async (sql) => {
      const expected = topValues(await this.counts.counts(sql, view), TOP_SIZE);
      const least = expected.at(-1) ?? 1;
      const scopes = await this.counts.scopesReaching(sql, view, least);
      if (catchUpMs > 0) await sleep(catchUpMs);
      const listed = bestEntries(await this.lists.read(program, scopes, least));
      for (const { userId } of listed) candidates.add(userId);
      return { expected, listed, earned: await this.standings.find(view, [...candidates], sql) };
    }, 'RepeatableRead');

    const values = new Map(earned.map(({ userId, value }) => [userId, value]));
    await this.mender.correct(
      view,
      listed.filter(({ userId, value }) => value !== values.get(userId)),
    );
    const top = rankAmong(earned).slice(0, TOP_SIZE);
    return {
      top,
      isProven: top.length === expected.length && top.every(({ value }, place) => value === expected[place]),
    };
  }
}

/** The best members of several lists, each with their highest entry. */
function bestEntries(entries: readonly ListEntry[]): ListEntry[] {
  const highest = [...groupBy(entries, ({ userId }) => userId).values()].flatMap((ofMember) => bestOf(ofMember, 1));
  return bestOf(highest, LIST_SIZE);
}
