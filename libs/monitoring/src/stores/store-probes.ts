import { Unavailable, withinAwake } from '@daymark/common';
import { Database } from '@daymark/database';
import { RedisProbe } from '@daymark/member-store';
import { Injectable } from '@nestjs/common';

/** Below the second that Kubernetes gives a probe by default. */
const PROBE_TIMEOUT_MS = 700;

type State = 'up' | 'down';

/** A store is up while it would take a write. */
@Injectable()
export class StoreProbes {
  constructor(
    private readonly redis: RedisProbe,
    private readonly database: Database,
  ) {}

  async states(): Promise<{ redis: State; mysql: State }> {
    const [redis, mysql] = await Promise.all([probe(this.redis.check()), probe(this.database.probe())]);
    return { redis, mysql };
  }
}

function probe(question: Promise<unknown>): Promise<State> {
  return withinAwake(PROBE_TIMEOUT_MS, question, () => new Unavailable()).then(
    () => 'up',
    () => 'down',
  );
}
