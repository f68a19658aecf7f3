import { setTimeout as sleep } from 'node:timers/promises';
import { Clock } from '@daymark/common';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { showEvent, typeOf, type FeedEvent } from '../feed/event';
import { FeedRepository } from '../feed/feed.repository';
import { FeedService } from '../feed/feed.service';
import { afterAttempt, newDelivery, type Delivery } from './delivery';
import { DeliveryRepository } from './delivery.repository';
import { WebhookClient } from './webhook-client';
import { WebhookRepository, type Webhook } from './webhook.repository';

export const ATTEMPTS_METRIC = 'webhook_attempts_total';

const CONCURRENT_REQUESTS = 16;
const EVENTS_PER_TAKE = 200;
const REFILL_MS = 100;
/** A receiver that is down takes one new event in each interval. The rest wait in the feed, at no cost. */
const DOWN_AFTER_FAILURES = 1000;
const PROBE_INTERVAL_MS = 30_000;

/** The requests of one webhook that are in flight, by event number, and the results that are not stored yet. */
interface Flight {
  readonly requests: Map<number, Promise<void>>;
  readonly results: Delivery[];
}

/** Sends one webhook's events. Nothing queues in memory: an event is read from the feed when a request is free for it. */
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

  /** Runs until nothing is due. At a stop, the deliveries in flight stay pending. */
  async sendAll(id: string, stopping: AbortSignal): Promise<void> {
    const flight: Flight = { requests: new Map(), results: [] };
    try {
      while (await this.round(id, flight, stopping)) {
        await Promise.race([Promise.all(flight.requests.values()), sleep(REFILL_MS)]);
      }
    } catch (error) {
      // The next run must not add its requests to these.
      await Promise.all(flight.requests.values());
      throw error;
    }
  }

  /** False once there is no more to do. */
  private async round(id: string, flight: Flight, stopping: AbortSignal): Promise<boolean> {
    const { requests, results } = flight;
    if (requests.size === CONCURRENT_REQUESTS && !stopping.aborted) return true;
    const webhook = await this.webhooks.find(id);
    if (!webhook) return false;
    await this.deliveries.record(webhook, results.splice(0));
    if (stopping.aborted) return false;

    const busy = [...requests.keys(), ...results.map(({ eventNumber }) => eventNumber)];
    const free = CONCURRENT_REQUESTS - requests.size;
    const due = await this.deliveries.due(webhook, this.clock.now(), busy, free);
    await this.launch(webhook, due, flight, stopping);
    const hasTaken = due.length < free && (await this.takeNewEvents(webhook));
    return hasTaken || due.length > 0 || busy.length > 0;
  }

  private async launch(webhook: Webhook, due: Delivery[], flight: Flight, stopping: AbortSignal): Promise<void> {
    const numbers = due.map(({ eventNumber }) => eventNumber);
    const events = await this.feed.numbered(webhook.programKey, numbers);
    for (const delivery of due) {
      const event = events.get(delivery.eventNumber);
      if (event) flight.requests.set(event.number, this.attempt(webhook, delivery, event, flight, stopping));
    }
    const gone = numbers.filter((number) => !events.has(number));
    await this.deliveries.remove(webhook, gone);
  }

  private async attempt(
    webhook: Webhook,
    delivery: Delivery,
    event: FeedEvent,
    flight: Flight,
    stopping: AbortSignal,
  ): Promise<void> {
    const attempt = await this.client.post(webhook, showEvent(webhook.programKey, event));
    flight.requests.delete(event.number);
    if (stopping.aborted && attempt.status === null) return;
    const result = afterAttempt(delivery, attempt, this.clock.now());
    this.attempts.inc({ result: result.state === 'pending' ? 'will_retry' : result.state });
    flight.results.push(result);
  }

  /** Makes deliveries of the feed's next events. False if the webhook stays where it is. */
  private async takeNewEvents(webhook: Webhook): Promise<boolean> {
    const { programKey, types, takenThrough } = webhook;
    const now = this.clock.now();
    const isDown = webhook.failuresInRow >= DOWN_AFTER_FAILURES;
    if (isDown && now - webhook.takenAt < PROBE_INTERVAL_MS) return false;
    const head = await this.feeds.head(programKey);
    if (head <= takenThrough) return false;

    const stretch = await this.feed.after(programKey, takenThrough, EVENTS_PER_TAKE);
    const wanted = stretch.events.filter((event) => types?.includes(typeOf(event)) ?? true);
    const probe = isDown ? wanted[0] : undefined;
    // With no batch left to read, all up to the head has been purged.
    const through = probe?.number ?? (stretch.through > takenThrough ? stretch.through : head);
    const deliveries = (probe ? [probe] : wanted).map(({ number }) => newDelivery(number, now));
    await this.deliveries.take(webhook, deliveries, through, deliveries.length > 0 ? now : webhook.takenAt);
    return true;
  }
}
