/** Has the callers for each key take turns, in the order in which they came. */
export class Turns {
  private readonly lastInLine = new Map<string, Promise<void>>();

  take<T>(key: string, work: () => Promise<T>): Promise<T> {
    const turn = this.lastInLine.get(key)?.then(work) ?? work();
    const leave = (): void => {
      if (this.lastInLine.get(key) === done) this.lastInLine.delete(key);
    };
    const done = turn.then(leave, leave);
    this.lastInLine.set(key, done);
    return turn;
  }
}
