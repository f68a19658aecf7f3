/** Counts in bounded memory, after Misra and Gries. A count is never too high, and a frequent key is never lost. */
export class HeavyHitters {
  private readonly table = new Map<string, number>();

  constructor(private readonly capacity: number) {}

  get counts(): ReadonlyMap<string, number> {
    return this.table;
  }

  /** A key's first sample proves one occurrence only. Without this, each passer-by would be credited `weight`. */
  add(key: string, weight: number): void {
    const count = this.table.get(key);
    if (count === undefined && this.table.size >= this.capacity) this.makeRoom();
    this.table.set(key, count === undefined ? 1 : count + weight);
  }

  /** Takes the median off every count, which frees at least half of the table. */
  private makeRoom(): void {
    const median = new Float64Array(this.table.values()).sort()[this.table.size >> 1] ?? 0;
    for (const [key, count] of this.table) {
      if (count > median) this.table.set(key, count - median);
      else this.table.delete(key);
    }
  }
}
