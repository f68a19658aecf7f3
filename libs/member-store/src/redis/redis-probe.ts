import { ConfigError, describeError } from '@daymark/common';
import { Installation } from '@daymark/database';
import { PARTITIONS, RedisOutage, RedisStore } from '@daymark/redis';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { OutboxRepository, partitionScript } from '../outbox/outbox.repository';
import { evictionAdvice, FOREIGN_KEYS, UnfitRedis } from '../outbox/terms';
import probeLua from './lua/probe.lua';

const PROBE = partitionScript(probeLua);
const NEEDS =
  'Daymark needs a master that runs scripts, with INFO in them. Check REDIS_URL and the rights of its user.';

/** Asks Redis for what a check-in needs. An answer to PING proves little. */
@Injectable()
export class RedisProbe implements OnModuleInit {
  constructor(
    private readonly redis: RedisStore,
    private readonly outbox: OutboxRepository,
    private readonly installation: Installation,
  ) {}

  /** A Redis that is away may come back. One that refuses will not mend itself. */
  async onModuleInit(): Promise<void> {
    await this.check().catch((error: unknown) => {
      if (error instanceof RedisOutage) return;
      const cause = describeError((error as Error).cause ?? error);
      throw new ConfigError(error instanceof UnfitRedis ? cause : `Cannot use Redis: ${cause}. ${NEEDS}`);
    });
  }

  /** Fails unless every partition could take a check-in. */
  async check(): Promise<void> {
    const metas = PARTITIONS.map((partition) => this.outbox.keysOf(partition).meta);
    const verdicts = await Promise.all(
      this.redis.perCall(metas).map((keys) => this.redis.run<Buffer>(PROBE, keys, this.installation.redisNames)),
    );
    const fault = verdicts.map(String).find((verdict) => verdict !== 'fit');
    if (fault !== undefined) throw new UnfitRedis(fault === 'foreign' ? FOREIGN_KEYS : evictionAdvice(fault));
  }
}
