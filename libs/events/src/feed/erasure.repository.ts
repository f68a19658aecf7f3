import { createHmac } from 'node:crypto';
import { Database, Installation, type Sql } from '@daymark/database';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

export interface Erasure {
  readonly programKey: number;
  readonly userHash: string;
  readonly throughNumber: bigint;
}

/** Remembers whose events are erased, without remembering who they were. */
@Injectable()
export class ErasureRepository {
  constructor(
    private readonly database: Database,
    private readonly installation: Installation,
  ) {}

  async add(sql: Sql, programKey: number, userId: UserId, throughNumber: number): Promise<void> {
    await sql.$executeRaw`
      INSERT INTO event_erasure (program_key, user_hash, through_number)
      VALUES (${programKey}, ${this.hash(programKey, userId)}, ${throughNumber})
      ON DUPLICATE KEY UPDATE through_number = ${throughNumber}, is_scrubbed = FALSE`;
  }

  /** Leaves out the events of members who have been erased since. */
  async withoutErased<T extends { userId: UserId; number: number }>(programKey: number, events: T[]): Promise<T[]> {
    if (events.length === 0) return events;
    const userIds = new Set(events.map(({ userId }) => userId));
    const byHash = new Map([...userIds].map((userId) => [this.hash(programKey, userId), userId]));
    const erasures = await this.database.use((sql) =>
      sql.eventErasure.findMany({ where: { programKey, userHash: { in: [...byHash.keys()] } } }),
    );
    const erasedThrough = new Map(erasures.map((row) => [byHash.get(row.userHash), row.throughNumber]));
    return events.filter(({ userId, number }) => number > (erasedThrough.get(userId) ?? 0));
  }

  unscrubbed(limit: number): Promise<Erasure[]> {
    return this.database.use((sql) => sql.eventErasure.findMany({ where: { isScrubbed: false }, take: limit }));
  }

  async markScrubbed({ programKey, userHash, throughNumber }: Erasure): Promise<void> {
    await this.database.use((sql) =>
      sql.eventErasure.updateMany({ where: { programKey, userHash, throughNumber }, data: { isScrubbed: true } }),
    );
  }

  /** Forgets the erasures that are older than every event left. */
  async purge(programKey: number): Promise<void> {
    await this.database.use(
      (sql) => sql.$executeRaw`
        DELETE FROM event_erasure WHERE program_key = ${programKey} AND NOT EXISTS (
          SELECT 1 FROM (
            SELECT first_number FROM event_batch WHERE program_key = ${programKey} ORDER BY last_number LIMIT 1
          ) AS oldest WHERE first_number <= through_number)`,
    );
  }

  hash(programKey: number, userId: UserId): string {
    const hmac = createHmac('sha256', this.installation.secret).update(`erased events\n${programKey}\n${userId}`);
    return hmac.digest('hex').slice(0, 32);
  }
}
