import { CONFIG, describeError, Unavailable, type Config } from '@daymark/common';
import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { Connection, type RedisClient } from './connection';
import { keyPrefixOf } from './key-prefix';
import { HASH_TAGS } from './partitions';
import { describeRefusal } from './refusals';
import type { Script } from './script';

export type RedisArgument = string | number | Buffer;

/** Redis cannot be used, for whatever reason. */
export class RedisAway extends Unavailable {
  constructor(cause: unknown) {
    super('Redis is not available.', { cause });
  }
}

/** Redis is down, silent, full or failing over, as opposed to set up wrongly. */
export class RedisOutage extends RedisAway {}

/** The scripts of one tick go out together, so that Redis also syncs its log once for them all. */
function shareWrite(socket: Redis['stream'] | undefined): void {
  socket?.cork();
  process.nextTick(() => socket?.uncork());
}

/** The shared connection. Every failure comes out as `RedisAway`. */
@Injectable()
export class RedisStore {
  readonly client: RedisClient;
  private readonly prefix: string;

  constructor(
    @Inject(CONFIG) config: Config,
    private readonly connection: Connection,
  ) {
    this.client = connection.client;
    this.prefix = keyPrefixOf(config);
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
    if (this.client.isCluster) return partitions.map((partition) => [partition]);
    return partitions.length === 0 ? [] : [partitions];
  }

  async use<T>(commands: (client: RedisClient) => Promise<T>): Promise<T> {
    if (this.connection.fault) throw new RedisAway(this.connection.fault);
    try {
      return await commands(this.client);
    } catch (error) {
      throw this.failureOf(error);
    }
  }

  /** For an error of the client's. */
  failureOf(error: unknown): RedisAway {
    const refusal = this.connection.refusalBehind(error);
    return refusal ? new RedisAway(describeRefusal(refusal)) : new RedisOutage(error);
  }

  /** One connection for each server that takes writes. A Cluster's dead master may be left out. */
  masters(): Redis[] {
    return this.connection.masters();
  }

  /** Fails unless every server that holds a partition answers. */
  async ping(): Promise<void> {
    await this.use(() => this.connection.ping());
  }

  /** Strings in the reply come as buffers. */
  run<Reply>(script: Script, keys: readonly string[], args: readonly RedisArgument[]): Promise<Reply> {
    return this.use(async (client) => {
      if (!client.isCluster) shareWrite((client as Redis).stream);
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
      // Fails if a master is missing from the list.
      await this.connection.ping();
      for (const master of this.masters()) {
        const pages: AsyncIterable<string[]> = master.scanStream({ match: this.key(pattern), count: 1000 });
        for await (const keys of pages) await Promise.all((await choose(keys)).map((key) => client.unlink(key)));
      }
    });
  }
}
