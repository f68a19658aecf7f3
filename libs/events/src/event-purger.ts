import { Clock } from '@daymark/common';
import { Programs } from '@daymark/program';
import { DAY_MS } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { ErasureRepository } from './feed/erasure.repository';
import { FeedRepository } from './feed/feed.repository';
import { RETENTION_MS } from './feed/feed-search';
import { Backlogs } from './webhooks/backlogs';
import { DeliveryRepository } from './webhooks/delivery.repository';
import { WebhookRepository } from './webhooks/webhook.repository';

const ROWS_PER_DELETE = 500;
/** A sandbox can pass a week in a second, and its webhooks still need their day of retries. */
const LEAST_STAY_MS = 2 * DAY_MS;
const FINISHED_DELIVERIES_KEPT = 10_000;

/** Deletes old events and deliveries, in small steps. Replicas that do so at once only share the work. */
@Injectable()
export class EventPurger {
  constructor(
    private readonly clock: Clock,
    private readonly programs: Programs,
    private readonly feed: FeedRepository,
    private readonly erasures: ErasureRepository,
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
    private readonly backlogs: Backlogs,
  ) {}

  @Task('purge-events', 'Deletes old events and webhook deliveries', 60_000)
  async purge(stopping: AbortSignal): Promise<void> {
    const now = this.clock.now();
    const repeat = async (step: () => Promise<number>): Promise<void> => {
      do stopping.throwIfAborted();
      while ((await step()) > 0);
    };
    for (const program of this.programs.all()) {
      await repeat(async () => {
        const { key } = program;
        const through = await this.feed.expiredThrough(
          key,
          program.now() - RETENTION_MS,
          now - LEAST_STAY_MS,
          ROWS_PER_DELETE,
        );
        if (through !== null && (await this.backlogs.writeOff(key, through)))
          await this.feed.removeThrough(key, through);
        return Number(through !== null);
      });
      await this.erasures.purge(program.key);
    }
    for (const webhook of await this.webhooks.all()) {
      for (const state of ['succeeded', 'failed'] as const) {
        const oldestKept = await this.deliveries.endOfNthLatest(webhook, state, FINISHED_DELIVERIES_KEPT);
        const before = Math.max(oldestKept ?? 0, now - RETENTION_MS);
        await repeat(() => this.deliveries.purge(webhook, state, before, ROWS_PER_DELETE));
      }
    }
  }
}
