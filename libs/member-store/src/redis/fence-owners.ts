import { randomBytes } from 'node:crypto';
import { ignore, SharedRuns } from '@daymark/common';
import { RedisStore } from '@daymark/redis';
import { Injectable } from '@nestjs/common';

/** Most transactions are over before their first beat. */
const BEAT_MS = 250;
const SIGN_TTL_MS = 2000;

/**
 * Tells a slow transaction's fences from abandoned ones. Clearing a fence takes a transaction for that member and has
 * its owner begin again, so on a busy machine the check-ins would keep a bulk change from ever ending.
 */
@Injectable()
export class FenceOwners {
  private readonly asked = new SharedRuns<string, number>();

  constructor(private readonly redis: RedisStore) {}

  /** Gives the work a token for its fences, and shows signs of life under it. */
  async own<T>(work: (token: string) => Promise<T>): Promise<T> {
    const token = randomBytes(6).toString('base64');
    const key = this.keyOf(token);
    let beat: Promise<unknown> | undefined;
    const beating = setInterval(() => {
      beat = this.redis.use((client) => client.set(key, 1, 'PX', SIGN_TTL_MS)).catch(ignore);
    }, BEAT_MS);
    try {
      return await work(token);
    } finally {
      clearInterval(beating);
      if (beat) await this.redis.use((client) => client.del(key)).catch(ignore);
    }
  }

  async isAlive(token: string): Promise<boolean> {
    return (await this.asked.run(token, () => this.redis.use((client) => client.exists(this.keyOf(token))))) === 1;
  }

  private keyOf(token: string): string {
    return this.redis.key(`lock:fence:${token}`);
  }
}
