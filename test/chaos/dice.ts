import { hash } from 'node:crypto';

/** Random choices that follow from a seed. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: string) {}

  /** A whole number, both ends included. */
  between(min: number, max: number) {
    return min + (parseInt(hash('sha1', `${this.seed} ${this.rolls++}`).slice(0, 12), 16) % (max - min + 1));
  }

  chance(percent: number) {
    return this.between(1, 100) <= percent;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const ranked = items.map((item) => ({ item, rank: this.between(0, 2 ** 32) }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
