import { PARTITIONS, RedisStore } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import { OutboxRepository } from '../outbox/outbox.repository';
import { ShardSweeper } from './shard-sweeper';

/** Takes removed programs out of every partition. */
@Injectable()
export class ShardRemover {
  constructor(
    private readonly redis: RedisStore,
    private readonly outbox: OutboxRepository,
    private readonly sweeper: ShardSweeper,
  ) {}

  async remove(programKeys: readonly number[], stopping: AbortSignal): Promise<void> {
    const fields = programKeys.flatMap((key) => [`stamp:${key}`, `slots:${key}`]);
    // Without a cache state no script writes for the program, so nothing appears behind the sweep.
    await this.redis.use((client) =>
      Promise.all(PARTITIONS.map((partition) => client.hdel(this.outbox.keysOf(partition).meta, ...fields))),
    );
    await this.sweeper.sweep(stopping);
  }
}
