import { setTimeout as sleep } from 'node:timers/promises';
import { chunks, ignore, Turns, Unavailable } from '@daymark/common';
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
  private readonly turns = new Turns();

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
    return this.turns.take(name, async () => {
      if (performance.now() > deadline) throw new LockBusy(this.keyOf(name));
      return this.holdNow(name, deadline - performance.now(), work);
    });
  }

  /**
   * Holds those of many locks that are free, and tells the work which. The names of one group take a single call, so
   * on a Cluster they need the same hash tag.
   */
  async holdFree<T>(
    groups: readonly (readonly string[])[],
    work: (isHeld: (name: string) => boolean) => Promise<T>,
  ): Promise<T> {
    const locks = (
      await Promise.all(groups.map((names) => this.acquireFree(names.map((name) => this.keyOf(name)))))
    ).flat();
    const held = new Set(locks.flatMap(({ resources }) => resources));
    return this.keep(locks, () => work((name) => held.has(this.keyOf(name))));
  }

  private async holdNow<T>(name: string, waitMs: number, work: () => Promise<T>): Promise<T> {
    const key = this.keyOf(name);
    for (const deadline = performance.now() + waitMs; ;) {
      const locks = await this.acquireFree([key]);
      if (locks.length > 0) return this.keep(locks, work);
      if (performance.now() >= deadline) throw new LockBusy(key);
      await sleep(RETRY_MS * (0.5 + Math.random()));
    }
  }

  private async keep<T>(locks: Lock[], work: () => Promise<T>): Promise<T> {
    const renewal = setInterval(() => {
      for (const [index, lock] of locks.entries())
        lock.extend(LOCK_TTL_MS).then((extended) => (locks[index] = extended), ignore);
    }, LOCK_TTL_MS / 4);
    try {
      return await work();
    } finally {
      clearInterval(renewal);
      // Releasing a lock that has expired throws. Later commands follow on the same connection, so nobody need wait.
      void Promise.allSettled(locks.map((lock) => lock.release()));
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

  /** Redlock takes all the keys or none, so a group with a held key is halved until that key is alone. */
  private async acquireFree(keys: string[]): Promise<Lock[]> {
    try {
      return [await this.redlock.acquire(keys, LOCK_TTL_MS)];
    } catch (error) {
      const cause = await causeOf(error);
      if (!(cause instanceof ResourceLockedError)) throw this.redis.failureOf(cause);
      const halves = keys.length === 1 ? [] : [...chunks(keys, Math.ceil(keys.length / 2))];
      return (await Promise.all(halves.map((half) => this.acquireFree(half)))).flat();
    }
  }
}

/** Redlock throws one error for contention and for an outage. The server's vote tells them apart. */
async function causeOf(error: unknown): Promise<unknown> {
  const attempt = error instanceof ExecutionError ? await error.attempts[0] : undefined;
  return attempt?.votesAgainst.values().next().value ?? error;
}
