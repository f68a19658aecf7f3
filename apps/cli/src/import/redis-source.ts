import { describeError, ignore } from '@daymark/common';
import { Cluster, Redis } from 'ioredis';
import { LaunchError } from '../launch.error';
import type { KeyName, KeyPattern } from './key-pattern';

const KEYS_PER_SCAN = 1000;
const BITMAP_BYTES_PER_READ = 16 * 1024;

/** Reads check-ins out of another system's Redis, as CSV for the importer. It only reads, a little at a time. */
export class RedisSource {
  /** Keys that fit the pattern. */
  keys = 0;
  /** Keys that only look like it, such as a streak counter beside the month keys. */
  passedOver = 0;

  constructor(
    private readonly url: string,
    private readonly pattern: KeyPattern,
  ) {}

  async *csv(): AsyncIterable<string> {
    const first = new Redis(this.url, { lazyConnect: true, retryStrategy: () => null, enableAutoPipelining: true });
    let failure: unknown;
    first.on('error', (error) => (failure ??= error));
    let cluster: Cluster | undefined;
    try {
      await first.connect();
      if ((await first.info('cluster')).includes('cluster_enabled:1')) {
        const { host, port, username, password, tls } = first.options;
        const redisOptions = { username, password, tls, enableAutoPipelining: true };
        cluster = new Cluster([{ host, port }], { lazyConnect: true, redisOptions }).on('error', ignore);
        await cluster.connect();
      }
      for (const server of cluster?.nodes('master') ?? [first]) yield* this.scan(server);
    } catch (error) {
      throw error instanceof LaunchError
        ? error
        : new LaunchError(`Cannot read the Redis in --from-redis: ${describeError(failure ?? error)}`);
    } finally {
      first.disconnect();
      cluster?.disconnect();
    }
  }

  private async *scan(server: Redis): AsyncIterable<string> {
    for await (const page of server.scanStream({ match: this.pattern.glob, count: KEYS_PER_SCAN }) as AsyncIterable<
      string[]
    >) {
      const found = page.flatMap((key) => {
        const name = this.pattern.read(key);
        return name ? { key, ...name } : [];
      });
      const [any] = found;
      if (any && this.keys === 0) yield any.user === undefined ? 'user_id,date\n' : 'user_id,month,sign_record\n';
      this.keys += found.length;
      this.passedOver += page.length - found.length;
      if (any?.user !== undefined)
        yield (await Promise.all(found.map((month) => this.readMonth(server, month)))).join('');
      else for (const day of found) yield* this.readDay(server, day);
    }
  }

  private async readMonth(server: Redis, { key, user = '', date }: KeyName & { key: string }): Promise<string> {
    if (key.includes('\uFFFD')) throw new LaunchError(`The key ${JSON.stringify(key)} is not UTF-8.`);
    const bitmap = await server.getBuffer(key).catch((error: unknown) => {
      throw describeError(error).startsWith('WRONGTYPE')
        ? new LaunchError(`The key ${JSON.stringify(key)} is not a bitmap.`)
        : error;
    });
    return bitmap === null ? '' : `${idCell(user)},${date},${bitmap.toString('base64')}\n`;
  }

  private async *readDay(server: Redis, { key, date }: KeyName & { key: string }): AsyncIterable<string> {
    const type = await server.type(key);
    if (type === 'set') {
      for await (const members of server.sscanStream(key, { count: KEYS_PER_SCAN }) as AsyncIterable<string[]>) {
        // A JSON serializer, as Spring's, puts quotes round a string.
        yield members.map((member) => `${idCell(member.replace(/^"([^"\\]+)"$/, '$1'))},${date}\n`).join('');
      }
    } else if (type === 'string') {
      for (let start = 0, length = await server.strlen(key); start < length; start += BITMAP_BYTES_PER_READ) {
        const bytes = await server.getrangeBuffer(key, start, start + BITMAP_BYTES_PER_READ - 1);
        yield offsetsIn(bytes)
          .map((offset) => `${start * 8 + offset},${date}\n`)
          .join('');
      }
    } else if (type !== 'none') {
      throw new LaunchError(`The key ${JSON.stringify(key)} is a ${type}, and must be a bitmap or a set.`);
    }
  }
}

/** Marked as text, so that the importer takes it exactly as it is. */
function idCell(userId: string): string {
  return `"'${userId.replaceAll('"', '""')}"`;
}

function offsetsIn(bytes: Buffer): number[] {
  const offsets: number[] = [];
  for (const [index, byte] of bytes.entries()) {
    for (let bit = 0; byte !== 0 && bit < 8; bit++) if (byte & (128 >> bit)) offsets.push(index * 8 + bit);
  }
  return offsets;
}
