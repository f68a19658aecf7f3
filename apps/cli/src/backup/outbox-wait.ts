import { setTimeout as sleep } from 'node:timers/promises';
import { parseRedisUrl, type Settings, within } from '@daymark/common';
import { clusterOptions, HASH_TAGS, keyPrefixOf, masterOptions } from '@daymark/redis';
import { Cluster, Redis } from 'ioredis';
import type { Connection } from 'mariadb';
import { messageOf } from '../report';

const POLL_MS = 100;
const ANSWER_MS = 3000;
/** How long MySQL may come no closer. */
const STALL_MS = 10_000;

/** A backup before an upgrade finds the earlier release's columns. */
interface Partition {
  readonly id: number;
  readonly term: bigint;
  readonly stored_through?: bigint;
  readonly cursor?: bigint;
  readonly is_recovering?: number;
}

interface Head {
  readonly term: string | null | undefined;
  readonly offset: number;
}

/**
 * Waits until the replicas have carried into MySQL all that Redis's outbox holds now. Returns why not, if they do not.
 * It only reads, so it needs neither a key nor the address of a replica.
 */
export async function awaitOutbox(
  mysql: Connection,
  redisUrl: string,
  settings: Settings,
  stop: AbortSignal,
): Promise<string | undefined> {
  const address = parseRedisUrl(redisUrl);
  const redis =
    address.topology === 'cluster'
      ? new Cluster([...address.hosts], clusterOptions(address))
      : new Redis(masterOptions(address));
  let fault: string | undefined;
  redis.on('error', (error: unknown) => (fault = messageOf(error)));
  const heads = new Map<number, Head>();

  /** Infinite while Redis and MySQL are in different terms. */
  async function backlogOf({ id: partition, term, ...row }: Partition): Promise<number> {
    let head = heads.get(partition);
    if (head?.term !== String(term)) {
      const meta = `${keyPrefixOf(settings)}{${HASH_TAGS[partition] ?? ''}}:meta`;
      const [found, offset] = await within(ANSWER_MS, redis.hmget(meta, 'term', 'head'), () => new Error('no answer'));
      heads.set(partition, (head = { term: found, offset: Number(offset) }));
    }
    return (head.term ?? '0') === String(term)
      ? Math.max(0, head.offset - Number(row.stored_through ?? row.cursor))
      : Infinity;
  }

  try {
    let least = Infinity;
    for (let deadline = performance.now() + STALL_MS; ;) {
      stop.throwIfAborted();
      const cursors = await mysql.query<Partition[]>('SELECT * FROM redis_partition');
      const backlogs = await Promise.all(cursors.map(backlogOf)).catch((error: unknown) => {
        if (redis.status === 'ready') fault = messageOf(error);
      });
      const backlog = backlogs?.reduce((sum, count) => sum + count, 0) ?? Infinity;
      if (cursors.some((row) => row.is_recovering))
        return 'MySQL went back in time, and is still catching up with Redis';
      if (backlog === 0) return undefined;
      if (backlog < least) [least, deadline] = [backlog, performance.now() + STALL_MS];
      if (performance.now() >= deadline) {
        if (!backlogs) return `Redis cannot be read (${fault ?? 'no answer'})`;
        return backlog === Infinity
          ? 'the Redis in REDIS_URL does not match this database under DAYMARK_NAMESPACE'
          : `no replica is storing the ${backlog} changes that wait in Redis`;
      }
      await sleep(POLL_MS);
    }
  } finally {
    redis.disconnect();
  }
}
