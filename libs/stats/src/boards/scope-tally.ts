import type { UserId } from '@daymark/rules';
import type { Scope, Score } from './scope';

/** What a batch of changes does to one scope. */
export class ScopeTally {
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
