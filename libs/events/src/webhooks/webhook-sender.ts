import { setTimeout as sleep } from 'node:timers/promises';
import { Clock, groupBy } from '@daymark/common';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Counter } from 'prom-client';
import { showEvent, type FeedEvent } from '../feed/event';
import { FeedRepository } from '../feed/feed.repository';
import { FeedService } from '../feed/feed.service';
import { newDelivery } from './delivery';
import { DeliveryRepository } from './delivery.repository';
import { Flight, type Parcel, type Post } from './flight';
import { WebhookClient } from './webhook-client';
import { wants, WebhookRepository, type Webhook } from './webhook.repository';

export const ATTEMPTS_METRIC = 'webhook_attempts_total';

const ROUND_MS = 50;
const RETRIES_PER_ROUND = 200;
const LEAST_TAKE = 200;
/** A delivery that has waited this long goes back to MySQL, where another replica, or an erasure, can reach it. */
const LONGEST_WAIT_MS = 2000;
const RENEWAL_MS = 2000;
/** A receiver that is down takes one new event in each interval. The rest wait in the feed, at no cost. */
const DOWN_AFTER_FAILURES = 1000;
const PROBE_INTERVAL_MS = 30_000;

/** Sends one webhook's events. Every replica does so at once, each with the deliveries that it has leased. */
@Injectable()
export class WebhookSender {
  constructor(
    private readonly clock: Clock,
    private readonly feed: FeedService,
    private readonly feeds: FeedRepository,
    private readonly client: WebhookClient,
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
    @InjectMetric(ATTEMPTS_METRIC) private readonly attempts: Counter,
  ) {}

  webhooksWithWork(): Promise<string[]> {
    const now = this.clock.now();
    return this.webhooks.withWork(now, DOWN_AFTER_FAILURES, now - PROBE_INTERVAL_MS);
  }

  /** Runs until nothing is due. At a stop, what has not been answered stays pending. */
  async sendAll(id: string, stopping: AbortSignal): Promise<void> {
    const webhook = await this.webhooks.find(id);
    if (!webhook) return;
    const flight = new Flight(webhook, (to, events) => this.post(to, events), this.clock, stopping);
    try {
      let renewedAt = performance.now();
      while (await this.round(flight)) {
        if (performance.now() - renewedAt < RENEWAL_MS) continue;
        renewedAt = performance.now();
        await this.deliveries.lease(webhook, flight.held);
      }
    } finally {
      // The next run must not add its requests to these.
      flight.dropWaiting(0);
      await flight.landed();
    }
  }

  private async post(webhook: Webhook, events: readonly FeedEvent[]): ReturnType<Post> {
    return this.client.post(
      webhook,
      events.map((event) => showEvent(webhook.programKey, event)),
    );
  }

  /** Stores what has ended, and leases more. False once there is no more to do. */
  private async round(flight: Flight): Promise<boolean> {
    const pause = sleep(ROUND_MS);
    await this.store(flight);
    await this.deliveries.release(flight.webhook, flight.dropWaiting(LONGEST_WAIT_MS));
    const webhook = await this.webhooks.find(flight.webhook.id);
    if (!webhook) return false;
    flight.webhook = webhook;

    if (flight.room > 0) flight.add(await this.leaseRetries(webhook, Math.min(flight.room, RETRIES_PER_ROUND)));
    const hasMoved = flight.room > 0 && (await this.leaseNewEvents(flight));
    const isBusy = flight.held.length + flight.results.length > 0;
    if (isBusy) await pause;
    return isBusy || hasMoved;
  }

  private async store(flight: Flight): Promise<void> {
    const [results, { pausedUntil }] = [flight.results.splice(0), flight];
    await this.deliveries.record(flight.webhook, results, pausedUntil);
    // From here on the webhook's row tells of the pause, so that a change of the webhook can end it.
    flight.webhook = { ...flight.webhook, pausedUntil: Math.max(pausedUntil, flight.webhook.pausedUntil) };
    if (flight.pausedUntil === pausedUntil) flight.pausedUntil = 0;
    for (const [state, own] of groupBy(
      results.filter(({ attempts }) => attempts > 0),
      (result) => result.state,
    )) {
      this.attempts.inc({ result: state === 'pending' ? 'will_retry' : state }, own.length);
    }
  }

  private async leaseRetries(webhook: Webhook, limit: number): Promise<Parcel[]> {
    const due = await this.deliveries.leaseDue(webhook, this.clock.now(), limit);
    const events = await this.feed.numbered(
      webhook.programKey,
      due.map(({ eventNumber }) => eventNumber),
    );
    await this.deliveries.remove(
      webhook,
      due.flatMap(({ eventNumber }) => (events.has(eventNumber) ? [] : eventNumber)),
    );
    return due.flatMap((delivery) => {
      const event = events.get(delivery.eventNumber);
      return event ? { delivery, event } : [];
    });
  }

  /** Makes deliveries of the feed's next events. False if there are none. */
  private async leaseNewEvents(flight: Flight): Promise<boolean> {
    const { webhook, room } = flight;
    const { programKey, takenThrough } = webhook;
    const now = this.clock.now();
    const isDown = webhook.failuresInRow >= DOWN_AFTER_FAILURES;
    if (isDown && now - webhook.takenAt < PROBE_INTERVAL_MS) return false;
    const head = await this.feeds.head(programKey);
    if (head <= takenThrough) return false;

    // A webhook with `types` wants only some of them.
    const stretch = await this.feed.after(programKey, takenThrough, Math.max(2 * room, LEAST_TAKE));
    const wanted = stretch.events.filter((event) => wants(webhook, event));
    const taken = wanted.slice(0, isDown ? 1 : room);
    // With no batch left to read, all up to the head has been purged.
    const end = stretch.through > takenThrough ? stretch.through : head;
    const through = taken.length < wanted.length ? (taken.at(-1)?.number ?? end) : end;
    const parcels = taken.map((event) => ({ event, delivery: newDelivery(event.number, now) }));
    const deliveries = parcels.map(({ delivery }) => delivery);
    if (await this.deliveries.take(webhook, deliveries, through, taken.length > 0 ? now : webhook.takenAt))
      flight.add(parcels);
    return true;
  }
}
