import { freshRuns } from '@daymark/common';
import { Mirror, MIRROR_PAUSE_MS, RECOVERED_METRIC } from '@daymark/program';
import { Task } from '@daymark/tasks';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Counter } from 'prom-client';
import { KeyRepository, type KeySet } from './key.repository';

const SHELF = 'keys';
/** The keys are one copy, so that a key which it lacks has been revoked. */
const ALL = 'all';

/** Keeps the keys in both stores, and the later set of the two. */
@Injectable()
export class KeyMirror {
  readonly sync = freshRuns(() => this.compare());

  private readonly logger = new Logger('Recovery');

  constructor(
    private readonly mirror: Mirror,
    private readonly repository: KeyRepository,
    @InjectMetric(RECOVERED_METRIC) private readonly recovered: Counter,
  ) {}

  @Task('mirror-keys', 'Keeps a copy of the keys in Redis, and restores it if MySQL has lost a change', MIRROR_PAUSE_MS)
  poll(): Promise<void> {
    return this.sync();
  }

  private async compare(): Promise<void> {
    // Redis first: whatever it has by now, MySQL has committed.
    const inRedis = (await this.mirror.revisions(SHELF)).get(ALL) ?? 0;
    const inMysql = await this.repository.revision();
    if (inMysql > inRedis) {
      const set = await this.repository.snapshot();
      await this.mirror.put(SHELF, ALL, set.revision, set);
    } else if (inMysql < inRedis) {
      const set = (await this.mirror.get(SHELF, ALL)) as KeySet | null;
      if (set === null || !(await this.repository.replaceOlder(set))) return;
      this.recovered.inc({ what: 'keys' });
      this.logger.warn('MySQL has gone back in time. Restored the keys from Redis.');
    }
  }
}
