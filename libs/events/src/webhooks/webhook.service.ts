import { randomBytes, randomUUID } from 'node:crypto';
import { AuditLog } from '@daymark/audit';
import { Clock, describeError, ignore } from '@daymark/common';
import { Database } from '@daymark/database';
import { formatInstant, invalidRequest, pageOf, Problem, sliceOf } from '@daymark/http';
import { Outbox } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';
import { showEvent, type FeedEvent } from '../feed/event';
import { FeedRepository } from '../feed/feed.repository';
import { FeedService } from '../feed/feed.service';
import { Backlogs } from './backlogs';
import { FOR_GOOD, newDelivery, type Delivery } from './delivery';
import { DeliveryRepository } from './delivery.repository';
import { WebhookClient } from './webhook-client';
import { WebhookRepository, type Webhook } from './webhook.repository';
import type {
  DeliveriesQuery,
  DeliveryAnswer,
  DeliveryList,
  NewWebhookAnswer,
  WebhookAnswer,
  WebhookBody,
  WebhookList,
  WebhooksQuery,
} from './webhook.schemas';

const WEBHOOKS_PER_PROGRAM = 20;

/** Without the URL's path and query, which often hold a secret. */
function forAudit({ id, url, types }: Webhook): object {
  return { webhookId: id, origin: new URL(url).origin, types };
}

function showDelivery(program: Program, delivery: Delivery, event: FeedEvent): DeliveryAnswer {
  const { state, attempts, lastAttemptAt, turnAt, status, error } = delivery;
  return {
    event: showEvent(program.key, event),
    state,
    attempts,
    lastAttemptAt: lastAttemptAt === null ? null : formatInstant(lastAttemptAt),
    nextAttemptAt: state === 'pending' ? formatInstant(turnAt) : null,
    status,
    error,
  };
}

@Injectable()
export class WebhookService {
  constructor(
    private readonly clock: Clock,
    private readonly outbox: Outbox,
    private readonly feed: FeedService,
    private readonly feeds: FeedRepository,
    private readonly client: WebhookClient,
    private readonly webhooks: WebhookRepository,
    private readonly deliveries: DeliveryRepository,
    private readonly backlogs: Backlogs,
    private readonly database: Database,
    private readonly audit: AuditLog,
  ) {}

  async create(program: Program, body: WebhookBody, by: string): Promise<NewWebhookAnswer> {
    if ((await this.webhooks.all(program.key)).length >= WEBHOOKS_PER_PROGRAM) {
      throw new Problem(409, 'webhook_limit', `A program may have ${WEBHOOKS_PER_PROGRAM} webhooks.`, {
        params: { max: WEBHOOKS_PER_PROGRAM },
      });
    }
    await this.checkUrl(body.url);
    // Earlier check-ins may still be on their way to the feed. If Redis is away, the webhook gets those too.
    await this.outbox.flushAll().catch(ignore);
    const webhook: Webhook = {
      id: randomUUID(),
      programKey: program.key,
      ...body,
      secret: randomBytes(32),
      takenThrough: await this.feeds.head(program.key),
      takenAt: 0,
      failuresInRow: 0,
      pausedUntil: 0,
      failedEvents: 0,
      createdAt: this.clock.now(),
    };
    await this.database.transaction(async (sql) => {
      await this.webhooks.add(sql, webhook);
      await this.audit.record(sql, { by, program, action: 'webhook.created', details: forAudit(webhook) });
    });
    return { ...(await this.show(webhook)), secret: `whsec_${Buffer.from(webhook.secret).toString('base64')}` };
  }

  async list(program: Program, query: WebhooksQuery): Promise<WebhookList> {
    return sliceOf(
      await Promise.all((await this.webhooks.all(program.key)).map((webhook) => this.show(webhook))),
      query,
    );
  }

  async replace(program: Program, id: string, body: WebhookBody, by: string): Promise<WebhookAnswer> {
    const webhook = await this.get(program, id);
    await this.checkUrl(body.url);
    await this.database.transaction(async (sql) => {
      await this.webhooks.replace(sql, webhook, body);
      await this.audit.record(sql, {
        by,
        program,
        action: 'webhook.changed',
        details: forAudit({ ...webhook, ...body }),
      });
    });
    return this.show(await this.get(program, id));
  }

  async remove(program: Program, id: string, by: string): Promise<void> {
    const webhook = await this.get(program, id);
    await this.database.transaction(async (sql) => {
      await this.webhooks.remove(sql, webhook);
      await this.audit.record(sql, { by, program, action: 'webhook.removed', details: forAudit(webhook) });
    });
  }

  async listDeliveries(program: Program, id: string, query: DeliveriesQuery): Promise<DeliveryList> {
    const rows = await this.deliveries.page(await this.get(program, id), query.state, query.cursor, query.limit + 1);
    const numberOf = ({ eventNumber }: Delivery): number => eventNumber;
    const events = await this.feed.numbered(program.key, rows.map(numberOf));
    const { items, next } = pageOf(rows, query.limit, numberOf, (delivery) => {
      const event = events.get(delivery.eventNumber);
      return event ? [showDelivery(program, delivery, event)] : [];
    });
    return { items: items.flat(), next };
  }

  async resend(program: Program, id: string, eventId: string): Promise<DeliveryAnswer> {
    const webhook = await this.get(program, id);
    const event = await this.feed.get(program, eventId);
    const delivery = newDelivery(event.number, this.clock.now());
    await this.deliveries.restart(webhook, delivery);
    return showDelivery(program, delivery, event);
  }

  private async show(webhook: Webhook): Promise<WebhookAnswer> {
    const { id, url, types, batchSize, maxInFlight, pausedUntil, failedEvents, failuresInRow, createdAt } = webhook;
    const disabled = pausedUntil === FOR_GOOD;
    return {
      ...{ id, url, types, batchSize, maxInFlight, disabled, failedEvents, failuresInRow },
      pausedUntil: !disabled && pausedUntil > this.clock.now() ? formatInstant(pausedUntil) : null,
      ...(await this.backlogs.of(webhook)),
      createdAt: formatInstant(createdAt),
    };
  }

  private async get(program: Program, id: string): Promise<Webhook> {
    const webhook = await this.webhooks.find(id);
    if (webhook?.programKey === program.key) return webhook;
    throw new Problem(404, 'webhook_not_found', 'This program has no such webhook.');
  }

  private async checkUrl(url: string): Promise<void> {
    await this.client.check(url).catch((error: unknown) => {
      throw invalidRequest({ field: 'url', code: 'url_refused', message: `cannot be used: ${describeError(error)}` });
    });
  }
}
