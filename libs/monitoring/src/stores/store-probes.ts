import { Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { RedisStore } from '@daymark/redis';
import { Injectable } from '@nestjs/common';

/** Below the second that Kubernetes gives a probe by default. */
const PROBE_TIMEOUT_MS = 700;

type State = 'up' | 'down';

@Injectable()
export class StoreProbes {
  constructor(
    private readonly redis: RedisStore,
    private readonly database: Database,
  ) {}

  async states(): Promise<{ redis: State; mysql: State }> {
    const [redis, mysql] = await Promise.all([
      probe(this.redis.ping()),
      probe(this.database.use((sql) => sql.$queryRaw`SELECT 1`)),
    ]);
    return { redis, mysql };
  }
}

function probe(question: Promise<unknown>): Promise<State> {
  return within(PROBE_TIMEOUT_MS, question, () => new Unavailable()).then(
    () => 'up',
    () => 'down',
  );
}
