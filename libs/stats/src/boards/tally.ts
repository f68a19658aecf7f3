import type { Change } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { bitmapOf, countBits, holds, MINUTE_MS, type Member, type Month, type UserId } from '@daymark/rules';
import {
  asRanked,
  monthScope,
  scopeKey,
  streakStandings,
  TOTAL_SCOPE,
  type Scope,
  type Score,
  type Standing,
} from './scope';

type Step = Pick<Change, 'userId' | 'before' | 'after' | 'at' | 'isErasure'>;

/** What a batch of changes does to one scope. */
class ScopeTally {
  /** By how many members each value's count changes. */
  readonly deltas = new Map<number, number>();
  readonly withdrawals: Score[] = [];
  /** One for each member, so that a member's own earlier values crowd nobody out. */
  private readonly offered = new Map<UserId, number>();

  /** Only a value above `bar` can enter the scope's list. */
  constructor(
    readonly scope: Scope,
    private readonly bar: number,
  ) {}

  get offers(): Score[] {
    return [...this.offered].map(([userId, value]) => ({ userId, value }));
  }

  count(value: number, delta: number): void {
    if (value !== 0) this.deltas.set(value, (this.deltas.get(value) ?? 0) + delta);
  }

  offer(userId: UserId, value: number): void {
    if (value > this.bar) this.offered.set(userId, value);
  }

  withdraw(userId: UserId, value: number): void {
    this.withdrawals.push({ userId, value });
    this.offered.delete(userId);
  }

  move(userId: UserId, from: number, to: number): void {
    if (from === to) return;
    this.count(from, -1);
    this.count(to, 1);
    if (to < from) this.withdraw(userId, from);
    this.offer(userId, to);
  }
}

/** What a batch of changes does to one program's boards. It sees every check-in, so its keys are numbers. */
export class Tally {
  readonly erased: UserId[] = [];
  private readonly total: ScopeTally;
  private readonly months = new Map<Month, ScopeTally>();
  private readonly streaks = new Map<number, ScopeTally>();

  constructor(
    readonly program: Program,
    private readonly barOf: (scope: Scope) => number,
  ) {
    this.total = this.open(TOTAL_SCOPE);
  }

  get scopes(): ScopeTally[] {
    return [...this.streaks.values(), ...this.months.values(), this.total];
  }

  add(change: Step): void {
    const { userId, at } = change;
    const [before, after] = [asRanked(change.before), asRanked(change.after)];
    this.total.move(userId, before.totalDays, after.totalDays);
    this.addMonths(userId, before, after);
    this.addStreak(userId, before, after, at);
    if (change.isErasure) this.erased.push(userId);
  }

  private addMonths(userId: UserId, before: Member, after: Member): void {
    for (const { month, counted } of after.months) {
      const was = bitmapOf(before.months, month).counted;
      if (was !== counted) this.ofMonth(month).move(userId, countBits(was), countBits(counted));
    }
    // A month that a record merely stops holding is archived, and still counts.
    for (const { month, counted } of before.months) {
      const isGone = holds(after, month) && !after.months.some((bitmap) => bitmap.month === month);
      if (isGone) this.ofMonth(month).move(userId, countBits(counted), 0);
    }
  }

  private addStreak(userId: UserId, before: Member, after: Member, at: number): void {
    const old = streakStandings(before, this.program.rules);
    const fresh = streakStandings(after, this.program.rules);
    this.countStreak(old, -1);
    this.countStreak(fresh, 1);
    // An entry that its member has outgrown may stay: they still outrank whoever it keeps off that list.
    for (const standing of old) {
      const isOutgrown = fresh.some((next) => next.value >= standing.value && next.expiresAt >= standing.expiresAt);
      if (!isOutgrown && standing.expiresAt * MINUTE_MS > at) this.ofStreak(standing).withdraw(userId, standing.value);
    }
    for (const standing of fresh) this.ofStreak(standing).offer(userId, standing.value);
  }

  /** A later standing is held back for as long as the one before it lasts. */
  private countStreak(standings: readonly Standing[], delta: number): void {
    let previous: ScopeTally | undefined;
    for (const standing of standings) {
      previous?.count(-standing.value, delta);
      previous = this.ofStreak(standing);
      previous.count(standing.value, delta);
    }
  }

  private ofMonth(month: Month): ScopeTally {
    let tally = this.months.get(month);
    if (!tally) this.months.set(month, (tally = this.open(monthScope(month))));
    return tally;
  }

  private ofStreak(scope: Scope): ScopeTally {
    const key = scopeKey(scope);
    let tally = this.streaks.get(key);
    if (!tally) this.streaks.set(key, (tally = this.open(scope)));
    return tally;
  }

  private open(scope: Scope): ScopeTally {
    return new ScopeTally(scope, this.barOf(scope));
  }
}
