import { SharedRuns } from '@daymark/common';
import type { Program } from '@daymark/program';
import { LRUCache } from 'lru-cache';
import type { Board } from './scope';

/** With the outbox's own delay, well within the two seconds that a board may trail. */
const TTL_MS = 500;
const MAX_BOARDS = 1000;

/** Shares one load among all who read a board within a moment. */
export class BoardCache<T extends object> {
  private readonly loaded = new LRUCache<string, T>({ max: MAX_BOARDS, ttl: TTL_MS });
  private readonly loads = new SharedRuns<string, T>();

  constructor(private readonly load: (program: Program, board: Board) => Promise<T>) {}

  async get(program: Program, board: Board): Promise<T> {
    // New settings and a move of a sandbox's clock raise the revision, and so show at once.
    const key = `${program.key}:${program.revision}:${board}`;
    return (
      this.loaded.get(key) ??
      this.loads.run(key, async () => {
        const value = await this.load(program, board);
        this.loaded.set(key, value);
        return value;
      })
    );
  }
}
