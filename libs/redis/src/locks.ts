import { setTimeout as sleep } from 'node:timers/promises';
import { ignore, Unavailable } from '@daymark/common';
import { Injectable } from '@nestjs/common';
import Redlock, { ExecutionError, ResourceLockedError, type Lock } from 'redlock';
import { RedisStore } from './redis-store';

/** How long a dead holder keeps a lock. A living one renews it. */
const LOCK_TTL_MS = 2000;
const RETRY_MS = 20;
const JOB_RETRY_MS = 100;

/** The work that frees a full Redis runs under locks too. */
function evenWhenFull(script: string): string {
  return `#!lua flags=allow-oom\n${script}`;
}

class LockBusy extends Unavailable {
  constructor(readonly key: string) {
    super('Another change is still in progress.');
  }
}

/**
 * Redlock keeps work orderly, but a lock can expire under its holder. Whatever runs under one stays right
 * when it runs twice at once.
 */
@Injectable()
export class Locks {
  private readonly redlock: Redlock;
  private readonly lastInLine = new Map<string, Promise<void>>();

  constructor(private readonly redis: RedisStore) {
    this.redlock = new Redlock(
      [redis.client],
      { retryCount: 0 },
      { acquireScript: evenWhenFull, extendScript: evenWhenFull },
    );
  }

  /** Throws `Unavailable` if another holder keeps the lock for longer than `waitMs`. */
  hold<T>(name: string, waitMs: number, work: () => Promise<T>): Promise<T> {
    // Callers on one thread take turns, so that only the first of them polls Redis.
    const deadline = performance.now() + waitMs;
    const turn = (this.lastInLine.get(name) ?? Promise.resolve()).then(() => {
      if (performance.now() > deadline) throw new LockBusy(this.keyOf(name));
      return this.holdNow(name, deadline - performance.now(), work);
    });
    const done = turn.then(ignore, ignore).then(() => {
      if (this.lastInLine.get(name) === done) this.lastInLine.delete(name);
    });
    this.lastInLine.set(name, done);
    return turn;
  }

  private async holdNow<T>(name: string, waitMs: number, work: () => Promise<T>): Promise<T> {
    let lock = await this.acquire(this.keyOf(name), waitMs);
    const renewal = setInterval(() => {
      lock.extend(LOCK_TTL_MS).then((extended) => (lock = extended), ignore);
    }, LOCK_TTL_MS / 4);
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      // Releasing a lock that has expired throws.
      await lock.release().catch(ignore);
    }
  }

  /** Does the work unless the lock is held. */
  async holdIfFree(name: string, work: () => Promise<void>): Promise<void> {
    await this.holdNow(name, 0, work).catch((error: unknown) => {
      if (!(error instanceof LockBusy && error.key === this.keyOf(name))) throw error;
    });
  }

  /** Waits for as long as the lock is held. */
  async holdWhenFree<T>(name: string, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    for (;;) {
      signal.throwIfAborted();
      const done: T[] = [];
      await this.holdIfFree(name, async () => {
        done.push(await work());
      });
      if (done.length > 0) return done[0] as T;
      await sleep(JOB_RETRY_MS);
    }
  }

  private keyOf(name: string): string {
    return this.redis.key(`lock:${name}`);
  }

  private async acquire(key: string, waitMs: number): Promise<Lock> {
    for (const deadline = performance.now() + waitMs; ;) {
      try {
        return await this.redlock.acquire([key], LOCK_TTL_MS);
      } catch (error) {
        const cause = await causeOf(error);
        if (!(cause instanceof ResourceLockedError)) throw this.redis.failureOf(cause);
        if (performance.now() >= deadline) throw new LockBusy(key);
      }
      await sleep(RETRY_MS * (0.5 + Math.random()));
    }
  }
}

/** Redlock throws one error for contention and for an outage. The server's vote tells them apart. */
async function causeOf(error: unknown): Promise<unknown> {
  const attempt = error instanceof ExecutionError ? await error.attempts[0] : undefined;
  return attempt?.votesAgainst.values().next().value ?? error;
}
