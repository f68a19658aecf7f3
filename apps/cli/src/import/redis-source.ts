import { describeError, ignore } from '@daymark/common';
import { Cluster, Redis } from 'ioredis';
import { LaunchError } from '../launch.error';
import { report } from '../report';
import type { KeyName, KeyPattern } from './key-pattern';
import { offsetsIn, UserBitmap, type FirstBit } from './user-bitmap';

const KEYS_PER_SCAN = 1000;
const BITMAP_BYTES_PER_READ = 16 * 1024;

/** Reads check-ins out of another system's Redis, as CSV for the importer. It only reads, a little at a time. */
export class RedisSource {
  /** Keys that fit the pattern. */
  private keys = 0;
  /** Keys that only look like it, such as a streak counter beside the month keys. */
  private passedOver = 0;
  private lastPassedOver: string | undefined;

  constructor(
    private readonly url: string,
    private readonly pattern: KeyPattern,
    private readonly firstBit?: FirstBit,
  ) {
    if (firstBit !== undefined && !pattern.hasUser)
      throw new LaunchError(
        '--first-bit is for a pattern with {user}. In the bitmap of a day, an offset is a user id.',
      );
  }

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
      const servers = cluster?.nodes('master') ?? [first];
      yield* this.pattern.hasUser ? this.monthRows(servers) : this.dayRows(servers);
      this.requireKeys();
      report(this.tally());
    } catch (error) {
      throw error instanceof LaunchError
        ? error
        : new LaunchError(`Cannot read the Redis in --from-redis: ${describeError(failure ?? error)}`);
    } finally {
      first.disconnect();
      cluster?.disconnect();
    }
  }

  private async *dayRows(servers: Redis[]): AsyncIterable<string> {
    yield 'user_id,date\n';
    for await (const { server, names } of this.scan(servers)) {
      for (const name of names) yield* this.readDay(server, name);
    }
  }

  private async *monthRows(servers: Redis[]): AsyncIterable<string> {
    const { firstBit, reason } = await this.settleFirstBit(servers);
    yield 'user_id,month,sign_record\n';
    for await (const bitmaps of this.userBitmaps(servers)) {
      const rows = bitmaps.flatMap((bitmap) =>
        bitmap
          .months(firstBit, reason)
          .map(([month, days]) => `${idCell(bitmap.name.user ?? '')},${month},${days.toString('base64')}\n`),
      );
      yield rows.join('');
    }
  }

  /** The first key that proves it is enough here, since every key is then read against it. */
  private async settleFirstBit(servers: Redis[]): Promise<{ firstBit: FirstBit; reason: string }> {
    if (this.firstBit !== undefined) return { firstBit: this.firstBit, reason: '--first-bit' };
    for await (const bitmaps of this.userBitmaps(servers)) {
      for (const bitmap of bitmaps) {
        const firstBit = bitmap.provenFirstBit();
        if (firstBit === undefined) continue;
        const reason = `the key ${JSON.stringify(bitmap.name.key)}`;
        report(`Day 1 is at offset ${firstBit}, going by ${reason}.`);
        return { firstBit, reason };
      }
    }
    this.requireKeys();
    throw new LaunchError(
      'The keys do not show whether day 1 is at offset 0 or 1, and a wrong guess would move every day. ' +
        'Add --first-bit 0 if your code calls SETBIT with the day minus 1, or --first-bit 1 if with the day itself.',
    );
  }

  private requireKeys(): void {
    if (this.keys > 0) return;
    throw new LaunchError(
      `${this.tally()} There is nothing to import. Check --pattern, and the database number in the URL.`,
    );
  }

  private tally(): string {
    const example = this.lastPassedOver === undefined ? '' : `, such as ${JSON.stringify(this.lastPassedOver)}`;
    return `${this.keys} keys fit the pattern, and ${this.passedOver} similar ones were passed over${example}.`;
  }

  /** The keys that fit the pattern, a page at a time. Each scan counts them afresh. */
  private async *scan(servers: Redis[]): AsyncIterable<{ server: Redis; names: KeyName[] }> {
    this.keys = this.passedOver = 0;
    for (const server of servers) {
      const pages = server.scanStream({ match: this.pattern.glob, count: KEYS_PER_SCAN }) as AsyncIterable<string[]>;
      for await (const page of pages) {
        const names: KeyName[] = [];
        for (const key of page) {
          const name = this.pattern.read(key);
          if (name) names.push(name);
          else this.lastPassedOver = key;
        }
        this.keys += names.length;
        this.passedOver += page.length - names.length;
        yield { server, names };
      }
    }
  }

  private async *userBitmaps(servers: Redis[]): AsyncIterable<UserBitmap[]> {
    for await (const { server, names } of this.scan(servers))
      yield await Promise.all(names.map((name) => this.readUserBitmap(server, name)));
  }

  private async readUserBitmap(server: Redis, name: KeyName): Promise<UserBitmap> {
    const { key } = name;
    if (key.includes('\uFFFD')) throw new LaunchError(`The key ${JSON.stringify(key)} is not UTF-8.`);
    const bytes = await server.getBuffer(key).catch((error: unknown) => {
      throw describeError(error).startsWith('WRONGTYPE')
        ? new LaunchError(`The key ${JSON.stringify(key)} is not a bitmap.`)
        : error;
    });
    return new UserBitmap(name, bytes ?? Buffer.alloc(0));
  }

  private async *readDay(server: Redis, { key, date }: KeyName): AsyncIterable<string> {
    const type = await server.type(key);
    if (type === 'set') {
      for await (const members of server.sscanStream(key, { count: KEYS_PER_SCAN }) as AsyncIterable<string[]>) {
        // A JSON serializer, as Spring's, puts quotes round a string.
        yield members.map((member) => `${idCell(member.replace(/^"([^"\\]+)"$/, '$1'))},${date}\n`).join('');
      }
    } else if (type === 'string') {
      for (let start = 0, length = await server.strlen(key); start < length; start += BITMAP_BYTES_PER_READ) {
        const bytes = await server.getrangeBuffer(key, start, start + BITMAP_BYTES_PER_READ - 1);
        yield [...offsetsIn(bytes)].map((offset) => `${start * 8 + offset},${date}\n`).join('');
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
