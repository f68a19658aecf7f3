import { Database, Prisma, rowsTable, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Delivery } from './delivery';
import type { Webhook } from './webhook.repository';
import { DeliveriesQuery, type DeliveryState } from './webhook.schemas';

/** How long a dead replica keeps a delivery. A living one renews it. */
const LEASE_MS = 6000;

const COLUMNS = [
  'state',
  'turn_at',
  'attempts',
  'first_attempt_at',
  'last_attempt_at',
  'status',
  'error',
  'leased_until',
];
const REPLACE = Prisma.raw(COLUMNS.map((column) => `${column} = VALUES(${column})`).join(', '));
const GIVEN = {
  ...{ n: 'BIGINT', s: 'VARCHAR(10)', t: 'BIGINT', a: 'INT', f: 'BIGINT', l: 'BIGINT', h: 'INT' },
  e: 'VARCHAR(200) CHARACTER SET utf8mb4',
};

function numbered({ programKey, id }: Webhook, eventNumbers: readonly number[]): Prisma.Sql {
  return Prisma.sql`program_key = ${programKey} AND webhook_id = ${id} AND event_number IN (${Prisma.raw(eventNumbers.join())})`;
}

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

  /** Adds leased deliveries and moves the webhook past their events. False if another process has moved it. */
  take(webhook: Webhook, deliveries: readonly Delivery[], takenThrough: number, takenAt: number): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const where = { id: webhook.id, takenThrough: webhook.takenThrough };
      if ((await sql.webhook.updateMany({ where, data: { takenThrough, takenAt } })).count === 0) return false;
      await this.insert(sql, webhook, deliveries, Date.now() + LEASE_MS);
      return true;
    });
  }

  /** Starts an event's delivery afresh, whether or not it has had one. */
  async restart(webhook: Webhook, delivery: Delivery): Promise<void> {
    await this.database.transaction(async (sql) => {
      const locked = await sql.$queryRaw<unknown[]>`SELECT id FROM webhook WHERE id = ${webhook.id} FOR UPDATE`;
      if (locked.length > 0) await this.insert(sql, webhook, [delivery], 0);
    });
  }

  /** Stores what came of some attempts, given in the order in which they ended, and ends their leases. */
  async record(webhook: Webhook, deliveries: readonly Delivery[], pausedUntil: number): Promise<void> {
    if (deliveries.length === 0) return;
    const lastSuccess = deliveries.findLastIndex(({ state }) => state === 'succeeded');
    const failures = deliveries.slice(lastSuccess + 1).filter(({ attempts }) => attempts > 0).length;
    const givenUp = deliveries.filter(({ state }) => state === 'failed').length;
    await this.database.transaction(async (sql) => {
      // The answer of a receiver that the webhook has left since says nothing of the new one.
      const count = await sql.$executeRaw`
        UPDATE webhook SET
          failures_in_row = failures_in_row * ${Number(lastSuccess < 0)} + ${failures}, failed_events = failed_events + ${givenUp},
          paused_until = IF(url = ${webhook.url}, GREATEST(paused_until, CAST(${BigInt(pausedUntil)} AS SIGNED)), paused_until)
        WHERE id = ${webhook.id}`;
      if (count > 0) await this.insert(sql, webhook, deliveries, 0);
    });
  }

  /** Leases the deliveries whose turn has come, and that no replica has. */
  async leaseDue(webhook: Webhook, now: number, limit: number): Promise<Delivery[]> {
    const where = { ...ownedBy(webhook), state: 'pending', turnAt: { lte: now }, leasedUntil: { lt: Date.now() } };
    if (!(await this.database.use((sql) => sql.webhookDelivery.findFirst({ where, select: { eventNumber: true } }))))
      return [];
    return this.database.transaction(async (sql) => {
      await sql.$queryRaw`SELECT id FROM webhook WHERE id = ${webhook.id} FOR UPDATE`;
      const rows = await sql.webhookDelivery.findMany({
        where,
        orderBy: [{ turnAt: 'asc' }, { eventNumber: 'asc' }],
        take: limit,
      });
      await this.setLeases(
        sql,
        webhook,
        rows.map(({ eventNumber }) => Number(eventNumber)),
        Date.now() + LEASE_MS,
      );
      return rows.map(toDelivery);
    });
  }

  async lease(webhook: Webhook, eventNumbers: readonly number[]): Promise<void> {
    if (eventNumbers.length > 0)
      await this.database.use((sql) => this.setLeases(sql, webhook, eventNumbers, Date.now() + LEASE_MS));
  }

  async release(webhook: Webhook, eventNumbers: readonly number[]): Promise<void> {
    if (eventNumbers.length > 0) await this.database.use((sql) => this.setLeases(sql, webhook, eventNumbers, 0));
  }

  countPending(webhook: Webhook): Promise<number> {
    return this.database.use((sql) => sql.webhookDelivery.count({ where: { ...ownedBy(webhook), state: 'pending' } }));
  }

  /** Gives up the pending deliveries up to a number, and `untaken` events that have none. Null if the webhook has moved. */
  writeOff(webhook: Webhook, through: number, untaken: number): Promise<number | null> {
    return this.database.transaction(async (sql) => {
      const { id, takenThrough } = webhook;
      const move = { takenThrough: Math.max(takenThrough, through) };
      const where = takenThrough < through ? { id, takenThrough } : { id };
      const data = { ...(takenThrough < through && move), failedEvents: { increment: untaken } };
      if ((await sql.webhook.updateMany({ where, data })).count === 0) return null;
      const pending = { ...ownedBy(webhook), state: 'pending', eventNumber: { lte: through } };
      const { count } = await sql.webhookDelivery.deleteMany({ where: pending });
      if (count > 0) await sql.webhook.updateMany({ where: { id }, data: { failedEvents: { increment: count } } });
      return untaken + count;
    });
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

  private async setLeases(sql: Sql, webhook: Webhook, eventNumbers: readonly number[], until: number): Promise<void> {
    if (eventNumbers.length === 0) return;
    await sql.$executeRaw`UPDATE webhook_delivery SET leased_until = ${until} WHERE ${numbered(webhook, eventNumbers)}`;
  }

  private async insert(
    sql: Sql,
    webhook: Webhook,
    deliveries: readonly Delivery[],
    leasedUntil: number,
  ): Promise<void> {
    if (deliveries.length === 0) return;
    const rows = deliveries.map(
      ({ eventNumber, state, turnAt, attempts, firstAttemptAt, lastAttemptAt, status, error }) => [
        ...[eventNumber, state, turnAt, attempts],
        ...[firstAttemptAt ?? -1, lastAttemptAt ?? -1, status ?? -1, error ?? ''],
      ],
    );
    await sql.$executeRaw`
      INSERT INTO webhook_delivery (program_key, webhook_id, event_number, ${Prisma.raw(COLUMNS.join(', '))})
      SELECT ${webhook.programKey}, ${webhook.id}, n, s, t, a, NULLIF(f, -1), NULLIF(l, -1), NULLIF(h, -1), NULLIF(e, ''), ${leasedUntil}
      FROM ${rowsTable(rows, GIVEN)} ON DUPLICATE KEY UPDATE ${REPLACE}`;
  }
}
