import { Database, Prisma, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Delivery } from './delivery';
import type { Webhook } from './webhook.repository';
import { DeliveriesQuery, type DeliveryState } from './webhook.schemas';

const COLUMNS = ['state', 'turn_at', 'attempts', 'first_attempt_at', 'last_attempt_at', 'status', 'error'];
const REPLACE = Prisma.raw(COLUMNS.map((column) => `${column} = VALUES(${column})`).join(', '));

function ownedBy({ programKey, id }: Webhook): { programKey: number; webhookId: string } {
  return { programKey, webhookId: id };
}

function toDelivery(row: Prisma.WebhookDeliveryModel): Delivery {
  return {
    eventNumber: Number(row.eventNumber),
    state: row.state as DeliveryState,
    turnAt: Number(row.turnAt),
    attempts: row.attempts,
    firstAttemptAt: row.firstAttemptAt === null ? null : Number(row.firstAttemptAt),
    lastAttemptAt: row.lastAttemptAt === null ? null : Number(row.lastAttemptAt),
    status: row.status,
    error: row.error,
  };
}

/** Whatever adds rows locks the webhook's row first, so a removed webhook leaves none behind. */
@Injectable()
export class DeliveryRepository {
  constructor(private readonly database: Database) {}

  /** Adds deliveries and moves the webhook past their events, unless another process has moved it. */
  async take(webhook: Webhook, deliveries: readonly Delivery[], takenThrough: number, takenAt: number): Promise<void> {
    await this.database.transaction(async (sql) => {
      const where = { id: webhook.id, takenThrough: webhook.takenThrough };
      if ((await sql.webhook.updateMany({ where, data: { takenThrough, takenAt } })).count === 0) return;
      await this.insert(sql, webhook, deliveries, Prisma.sql`state = state`);
    });
  }

  /** Starts an event's delivery afresh, whether or not it has had one. */
  async restart(webhook: Webhook, delivery: Delivery): Promise<void> {
    await this.database.transaction(async (sql) => {
      const locked = await sql.$queryRaw<unknown[]>`SELECT id FROM webhook WHERE id = ${webhook.id} FOR UPDATE`;
      if (locked.length > 0) await this.insert(sql, webhook, [delivery], REPLACE);
    });
  }

  /** Stores what came of some attempts, given in the order in which they ended. */
  async record(webhook: Webhook, deliveries: readonly Delivery[]): Promise<void> {
    if (deliveries.length === 0) return;
    const lastSuccess = deliveries.findLastIndex(({ state }) => state === 'succeeded');
    const failures = deliveries.length - 1 - lastSuccess;
    const data = { failuresInRow: lastSuccess < 0 ? { increment: failures } : failures };
    await this.database.transaction(async (sql) => {
      const { count } = await sql.webhook.updateMany({ where: { id: webhook.id }, data });
      if (count > 0) await this.insert(sql, webhook, deliveries, REPLACE);
    });
  }

  async due(webhook: Webhook, now: number, except: number[], limit: number): Promise<Delivery[]> {
    const where = { ...ownedBy(webhook), state: 'pending', turnAt: { lte: now }, eventNumber: { notIn: except } };
    const orderBy = [{ turnAt: 'asc' }, { eventNumber: 'asc' }] as const;
    const rows = await this.database.use((sql) =>
      sql.webhookDelivery.findMany({ where, orderBy: [...orderBy], take: limit }),
    );
    return rows.map(toDelivery);
  }

  async page(
    webhook: Webhook,
    state: DeliveriesQuery['state'],
    before: number | undefined,
    limit: number,
  ): Promise<Delivery[]> {
    const wanted = state === 'failing' ? { state: { not: 'succeeded' }, attempts: { gt: 0 } } : { state };
    const where = { ...ownedBy(webhook), ...wanted, eventNumber: { lt: before } };
    const rows = await this.database.use((sql) =>
      sql.webhookDelivery.findMany({ where, orderBy: { eventNumber: 'desc' }, take: limit }),
    );
    return rows.map(toDelivery);
  }

  async remove(webhook: Webhook, eventNumbers: number[]): Promise<void> {
    if (eventNumbers.length === 0) return;
    const where = { ...ownedBy(webhook), eventNumber: { in: eventNumbers } };
    await this.database.use((sql) => sql.webhookDelivery.deleteMany({ where }));
  }

  async endOfNthLatest(webhook: Webhook, state: DeliveryState, n: number): Promise<number | null> {
    const where = { ...ownedBy(webhook), state };
    const row = await this.database.use((sql) =>
      sql.webhookDelivery.findFirst({ where, select: { turnAt: true }, orderBy: { turnAt: 'desc' }, skip: n - 1 }),
    );
    return row && Number(row.turnAt);
  }

  purge({ programKey, id }: Webhook, state: DeliveryState, endedBefore: number, limit: number): Promise<number> {
    return this.database.use(
      (sql) => sql.$executeRaw`
        DELETE FROM webhook_delivery
        WHERE program_key = ${programKey} AND webhook_id = ${id} AND state = ${state} AND turn_at < ${endedBefore}
        LIMIT ${Prisma.raw(String(limit))}`,
    );
  }

  private async insert(
    sql: Sql,
    webhook: Webhook,
    deliveries: readonly Delivery[],
    onDuplicate: Prisma.Sql,
  ): Promise<void> {
    if (deliveries.length === 0) return;
    const rows = deliveries.map(
      ({ eventNumber, state, turnAt, attempts, firstAttemptAt, lastAttemptAt, status, error }) => Prisma.sql`
        (${webhook.programKey}, ${webhook.id}, ${eventNumber},
         ${state}, ${turnAt}, ${attempts}, ${firstAttemptAt}, ${lastAttemptAt}, ${status}, ${error})`,
    );
    await sql.$executeRaw`
      INSERT INTO webhook_delivery (program_key, webhook_id, event_number, ${Prisma.raw(COLUMNS.join(', '))})
      VALUES ${Prisma.join(rows)} ON DUPLICATE KEY UPDATE ${onDuplicate}`;
  }
}
