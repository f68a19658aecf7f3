import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './api';
import { Deployment } from './deployment';
import { startRedis, type TestStore } from './stores';

/** A Redis of its own and a new deployment for each test of a file. */
export function useOwnRedis() {
  const own = {} as { redis: TestStore; deployment: Deployment };
  beforeEach(async () => {
    own.redis = await startRedis();
    own.deployment = await Deployment.create({ REDIS_URL: own.redis.url });
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    own.redis.thaw();
    await own.deployment.stop();
    await own.redis.stop();
  });
  return own;
}

/** Copies Redis's files. The returned function kills the server and starts it on that copy. */
export function backUp(redis: TestStore) {
  const [live, copy] = [join(redis.dir, 'appendonlydir'), join(redis.dir, `backup-${process.hrtime.bigint()}`)];
  cpSync(live, copy, { recursive: true });
  return async () => {
    await redis.kill();
    rmSync(live, { recursive: true });
    cpSync(copy, live, { recursive: true });
    await redis.start();
  };
}

export const journalFiles = (dataDir: string) =>
  readdirSync(join(dataDir, 'journal')).map((name) => join(dataDir, 'journal', name));

/** Waits until MySQL holds all that these replicas have acknowledged. */
export const journalsEmptied = (...replicas) =>
  until(() => expect(replicas.flatMap(({ dataDir }) => journalFiles(dataDir))).toEqual([]), 30_000);

/** A member as Redis serves them. */
export const freshly = (user, path = '') =>
  until(async () => {
    const answer = await user.get(path);
    expect(answer.stale).toBeUndefined();
    return answer;
  });
