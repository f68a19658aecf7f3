import { once } from 'node:events';
import { CONFIG, describeError, ignore, Unavailable, type Config } from '@daymark/common';
import { RedisService } from '@liaoliaots/nestjs-redis';
import { Inject, Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { HASH_TAGS } from './partitions';
import type { Script } from './script';

/** Part of every key. A release that changes what a key holds raises it. */
const FORMAT_VERSION = 1;
const FIRST_CONNECTION_WAIT_MS = 2000;

export type RedisArgument = string | number | Buffer;

export class RedisAway extends Unavailable {
  constructor(cause: unknown) {
    super('Redis is not available.', { cause });
  }
}

/** The shared connection. Every failure comes out as `RedisAway`. */
@Injectable()
export class RedisStore implements OnModuleInit {
  readonly client: Redis;
  private readonly logger = new Logger('Redis');
  private readonly prefix: string;

  constructor(@Inject(CONFIG) config: Config, clients: RedisService) {
    this.client = clients.getOrThrow();
    this.prefix = `${config.DAYMARK_NAMESPACE}:${FORMAT_VERSION}:`;
    this.logConnection();
  }

  async onModuleInit(): Promise<void> {
    if (this.client.status === 'ready') return;
    await once(this.client, 'ready', { signal: AbortSignal.timeout(FIRST_CONNECTION_WAIT_MS) }).catch(ignore);
  }

  key(name: string): string {
    return this.prefix + name;
  }

  /** Keys of one partition share a Cluster slot, so one script may use them together. */
  partitionKey(partition: number, name: string): string {
    return `${this.prefix}{${HASH_TAGS[partition] ?? ''}}:${name}`;
  }

  /** Splits work on several partitions into the parts that one script call each may take. */
  perCall<T>(partitions: readonly T[]): (readonly T[])[] {
    return partitions.length === 0 ? [] : [partitions];
  }

  async use<T>(commands: (client: Redis) => Promise<T>): Promise<T> {
    try {
      return await commands(this.client);
    } catch (error) {
      throw new RedisAway(error);
    }
  }

  /** One connection for each server that takes writes. */
  masters(): Redis[] {
    return [this.client];
  }

  /** Fails unless every server that holds a partition answers. */
  async ping(): Promise<void> {
    await this.use((client) => client.ping());
  }

  /** Strings in the reply come as buffers. */
  run<Reply>(script: Script, keys: readonly string[], args: readonly RedisArgument[]): Promise<Reply> {
    return this.use(async (client) => {
      try {
        return (await client.callBuffer('evalsha', [script.sha, keys.length, ...keys, ...args])) as Reply;
      } catch (error) {
        if (!describeError(error).startsWith('NOSCRIPT')) throw error;
        return (await client.callBuffer('eval', [script.source, keys.length, ...keys, ...args])) as Reply;
      }
    });
  }

  /** Goes through the namespace's keys that match a pattern, a few at a time, and removes those that `choose` picks. */
  async removeKeys(pattern: string, choose: (keys: string[]) => Promise<string[]>): Promise<void> {
    await this.use(async (client) => {
      for await (const keys of client.scanStream({ match: this.key(pattern), count: 1000 }) as AsyncIterable<
        string[]
      >) {
        await Promise.all((await choose(keys)).map((key) => client.unlink(key)));
      }
    });
  }

  private logConnection(): void {
    let isAway = false;
    this.client.on('error', (error) => {
      if (!isAway) this.logger.warn(`Redis is away: ${describeError(error)}`);
      isAway = true;
    });
    this.client.on('ready', () => {
      if (isAway) this.logger.log('Redis is back');
      isAway = false;
    });
  }
}
