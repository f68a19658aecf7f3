import { setTimeout as sleep } from 'node:timers/promises';
import { BackgroundLoop, describeError, ignore, type RedisAddress } from '@daymark/common';
import { Logger, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Cluster, type Redis } from 'ioredis';
import { HASH_TAGS } from './partitions';
import { isRefusal } from './refusals';
import { watchSentinels } from './sentinel-watch';
import { factsOf, faultOf } from './server-facts';

const FIRST_CONNECTION_WAIT_MS = 2000;
const FIRST_CONNECTION_POLL_MS = 10;
const WATCH_MS = 500;
/** Longer than the way from a refusal, through a new connection, to the next refusal. */
const REFUSAL_LASTS_MS = 2000;

export type RedisClient = Redis | Cluster;

/** The client, and what is known of the servers behind it. */
export class Connection implements OnModuleInit, OnApplicationShutdown {
  /** Set while a server answers that must not be used. The start checks this too, but Redis may be away then. */
  fault: Error | undefined;
  private readonly logger = new Logger('Redis');
  private readonly loop = new BackgroundLoop('Redis', WATCH_MS, () => this.watch());
  private readonly inspected = new WeakSet<object>();
  private readonly stopWatchingSentinels: (() => Promise<void>) | undefined;
  private lastRefusal: { readonly error: Error; readonly at: number } | undefined;
  private isAway = false;
  private hasWarnedOfAppendOnly = false;

  constructor(
    readonly client: RedisClient,
    private readonly address: RedisAddress,
    private readonly keyPrefix: string,
  ) {
    client.on('error', (error: Error & { lastNodeError?: Error }) => this.noteAway(error.lastNodeError ?? error));
    client.on('nodeError', (error: Error) => this.refusalBehind(error));
    if (client instanceof Cluster) return;
    client.on('connect', () => {
      this.fault = undefined;
      // ioredis adds a listener for each command in flight that is refused as read-only, which Node would warn of.
      client.stream.setMaxListeners(0);
    });
    client.on('ready', () => this.loop.wake());
    this.stopWatchingSentinels = watchSentinels(address, client);
  }

  async onModuleInit(): Promise<void> {
    const isReady = (): boolean => [this.client, ...this.masters()].every(({ status }) => status === 'ready');
    const deadline = performance.now() + FIRST_CONNECTION_WAIT_MS;
    while (!isReady() && performance.now() < deadline) await sleep(FIRST_CONNECTION_POLL_MS);
    this.loop.start();
  }

  async onApplicationShutdown(): Promise<void> {
    const stopped = Promise.all([this.loop.stop(), this.stopWatchingSentinels?.()]);
    this.isAway = true;
    this.client.disconnect();
    await stopped;
  }

  /** Undefined for an outage. A refusal can close the connection, so the failures that follow one are its doing too. */
  refusalBehind(error: unknown): Error | undefined {
    if (isRefusal(error)) this.lastRefusal = { error, at: performance.now() };
    const { lastRefusal } = this;
    return lastRefusal && performance.now() - lastRefusal.at < REFUSAL_LASTS_MS ? lastRefusal.error : undefined;
  }

  masters(): Redis[] {
    return this.client instanceof Cluster ? this.client.nodes('master') : [this.client];
  }

  async ping(): Promise<void> {
    const { client } = this;
    // ioredis forgets a node that it has lost, so each partition is asked too. That also finds the node's successor.
    const partitions =
      client instanceof Cluster ? HASH_TAGS.map((tag) => client.exists(`${this.keyPrefix}{${tag}}`)) : [];
    await Promise.all([...partitions, ...this.masters().map((master) => master.ping())]);
  }

  private async watch(): Promise<void> {
    try {
      await Promise.all(this.masters().map((master) => this.inspect(master).catch(ignore)));
      if (this.fault) return;
      await this.ping();
    } catch (error) {
      this.noteAway(error);
      // Looks for a new master. The timer that ioredis has for this can outlive a disconnect.
      if (this.client instanceof Cluster && this.client.status === 'ready') this.client.refreshSlotsCache();
      return;
    }
    if (!this.isAway) return;
    this.isAway = false;
    this.logger.log('Redis is back');
    // A Cluster stays "ready" while some of its masters are away. Listeners need to hear of their return too.
    if (this.client instanceof Cluster) this.client.emit('ready');
  }

  /** Once for each socket, since another server may be behind the next. */
  private async inspect(master: Redis): Promise<void> {
    const { status, stream } = master;
    if (status !== 'ready' || this.inspected.has(stream)) return;
    const facts = await factsOf(master);
    this.inspected.add(stream);
    const fault = faultOf(facts, this.address);
    if (fault && !(this.client instanceof Cluster)) this.refuse(fault);
    if (!facts.isAppendOnly && !this.hasWarnedOfAppendOnly) {
      this.hasWarnedOfAppendOnly = true;
      this.logger.warn(
        'Redis has append-only turned off, so after each restart Daymark rebuilds it from MySQL. Set "appendonly yes".',
      );
    }
  }

  private noteAway(error: unknown): void {
    this.refusalBehind(error);
    // ioredis would carry on in database 0.
    if (describeError(error).startsWith('ERR DB index'))
      this.refuse('Redis has no database of the number in REDIS_URL.');
    if (!this.isAway) this.logger.warn(`Redis is away: ${describeError(error)}`);
    this.isAway = true;
  }

  private refuse(fault: string): void {
    this.fault = new Error(fault);
    this.logger.error(fault);
  }
}
