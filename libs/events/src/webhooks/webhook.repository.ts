import { Database, type Prisma, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import { typeOf, type FeedEvent } from '../feed/event';
import type { EventType } from '../feed/event.schemas';

export interface Webhook {
  readonly id: string;
  readonly programKey: number;
  readonly url: string;
  /** Null stands for all. */
  readonly types: EventType[] | null;
  readonly secret: Uint8Array<ArrayBuffer>;
  /** Events up to this number have a delivery, or need none. */
  readonly takenThrough: number;
  readonly takenAt: number;
  readonly failuresInRow: number;
  readonly createdAt: number;
  /** Above 1, a request has a list of events. */
  readonly batchSize: number;
  /** From each replica. */
  readonly maxInFlight: number;
  readonly pausedUntil: number;
  readonly failedEvents: number;
}

export type WebhookSettings = Pick<Webhook, 'url' | 'types' | 'batchSize' | 'maxInFlight'>;

export function wants({ types }: Webhook, event: FeedEvent): boolean {
  return types?.includes(typeOf(event)) ?? true;
}

function toWebhook(row: Prisma.WebhookModel): Webhook {
  const types = row.types as EventType[];
  return {
    ...row,
    types: types.length === 0 ? null : types,
    takenThrough: Number(row.takenThrough),
    takenAt: Number(row.takenAt),
    createdAt: Number(row.createdAt),
    pausedUntil: Number(row.pausedUntil),
    failedEvents: Number(row.failedEvents),
  };
}

@Injectable()
export class WebhookRepository {
  constructor(private readonly database: Database) {}

  async add(sql: Sql, webhook: Webhook): Promise<void> {
    await sql.webhook.createMany({ data: { ...webhook, types: webhook.types ?? [] } });
  }

  async find(id: string): Promise<Webhook | null> {
    const row = await this.database.use((sql) => sql.webhook.findUnique({ where: { id } }));
    return row && toWebhook(row);
  }

  /** Of one program, or of all. */
  async all(programKey?: number): Promise<Webhook[]> {
    const rows = await this.database.use((sql) =>
      sql.webhook.findMany({ where: { programKey }, orderBy: [{ createdAt: 'asc' }, { id: 'asc' }] }),
    );
    return rows.map(toWebhook);
  }

  /** The ids of the webhooks that have a delivery due, or new events that they may take. */
  async withWork(now: number, downAfterFailures: number, probedBefore: number): Promise<string[]> {
    const rows = await this.database.use(
      (sql) => sql.$queryRaw<{ id: string }[]>`
        SELECT w.id FROM webhook w
        JOIN event_feed f ON f.program_key = w.program_key
        JOIN program p ON p.\`key\` = w.program_key AND p.id IS NOT NULL
        WHERE w.paused_until <= ${now} AND (
          (f.head > w.taken_through AND (w.failures_in_row < ${downAfterFailures} OR w.taken_at <= ${probedBefore}))
          OR EXISTS (
            SELECT 1 FROM webhook_delivery d
            WHERE d.program_key = w.program_key AND d.webhook_id = w.id AND d.state = 'pending' AND d.turn_at <= ${now}
              AND d.leased_until < ${Date.now()}))`,
    );
    return rows.map(({ id }) => id);
  }

  async replace(sql: Sql, { id }: Webhook, settings: WebhookSettings): Promise<void> {
    const data = { ...settings, types: settings.types ?? [], failuresInRow: 0, pausedUntil: 0 };
    await sql.webhook.updateMany({ where: { id }, data });
  }

  async remove(sql: Sql, { id, programKey }: Webhook): Promise<void> {
    await sql.webhook.deleteMany({ where: { id } });
    await sql.webhookDelivery.deleteMany({ where: { programKey, webhookId: id } });
  }
}
