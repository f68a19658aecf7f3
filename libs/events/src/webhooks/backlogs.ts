import { Clock } from '@daymark/common';
import { Programs } from '@daymark/program';
import { Task } from '@daymark/tasks';
import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider, makeGaugeProvider } from '@willsoto/nestjs-prometheus';
import type { Counter, Gauge } from 'prom-client';
import { FeedRepository } from '../feed/feed.repository';
import { FeedService } from '../feed/feed.service';
import { DeliveryRepository } from './delivery.repository';
import { wants, WebhookRepository, type Webhook } from './webhook.repository';

const BACKLOG = 'webhook_backlog_events';
const LAG = 'webhook_lag_seconds';
const EXPIRED = 'webhook_expired_events_total';
const EVENTS_PER_READ = 5000;

export const BACKLOG_METRICS: Provider[] = [
  makeGaugeProvider({ name: BACKLOG, help: 'Events that wait for webhooks, in all' }),
  makeGaugeProvider({ name: LAG, help: 'The age of the oldest event that a webhook has yet to look at' }),
  makeCounterProvider({ name: EXPIRED, help: 'Events that left the feed before a webhook had them' }),
];

export interface Backlog {
  readonly backlog: number;
  readonly lagSeconds: number;
}

/** What webhooks have yet to send, and what they never will. */
@Injectable()
export class Backlogs {
  constructor(
    private readonly clock: Clock,
    private readonly programs: Programs,
    private readonly feed: FeedService,
    private readonly feeds: FeedRepository,
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
    @InjectMetric(BACKLOG) private readonly backlog: Gauge,
    @InjectMetric(LAG) private readonly lag: Gauge,
    @InjectMetric(EXPIRED) private readonly expired: Counter,
  ) {}

  async of(webhook: Webhook): Promise<Backlog> {
    const { count, firstStoredAt } = await this.feeds.measureAfter(webhook.programKey, webhook.takenThrough);
    const now = this.clock.now();
    return {
      backlog: count + (await this.deliveries.countPending(webhook)),
      lagSeconds: Math.max(0, Math.floor((now - (firstStoredAt ?? now)) / 1000)),
    };
  }

  @Task('measure-webhooks', 'Measures how far webhooks are behind', 10_000)
  async measure(): Promise<void> {
    const keys = new Set(this.programs.all().map(({ key }) => key));
    const all: Backlog[] = [];
    for (const webhook of await this.webhooks.all()) if (keys.has(webhook.programKey)) all.push(await this.of(webhook));
    this.backlog.set(all.reduce((sum, { backlog }) => sum + backlog, 0));
    this.lag.set(Math.max(0, ...all.map(({ lagSeconds }) => lagSeconds)));
  }

  /** Counts as failed what a program's webhooks have not sent up to a number. False if one of them moved meanwhile. */
  async writeOff(programKey: number, through: number): Promise<boolean> {
    for (const webhook of await this.webhooks.all(programKey)) {
      const lost = await this.deliveries.writeOff(webhook, through, await this.countWanted(webhook, through));
      if (lost === null) return false;
      this.expired.inc(lost);
    }
    return true;
  }

  private async countWanted(webhook: Webhook, through: number): Promise<number> {
    let count = 0;
    for (let after = webhook.takenThrough; after < through;) {
      const stretch = await this.feed.after(webhook.programKey, after, EVENTS_PER_READ);
      count += stretch.events.filter((event) => event.number <= through && wants(webhook, event)).length;
      after = stretch.through > after ? stretch.through : through;
    }
    return count;
  }
}
