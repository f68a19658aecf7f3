import { Database, idBytes, idFromBytes, Prisma, rowsTable, USER_ID_COLUMN, type Sql } from '@daymark/database';
import type { Versioned } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

/** A member whom the scan of their day may have missed. */
export interface Latecomer extends Versioned {
  readonly programKey: number;
  readonly wakeAt: number;
}

/** The latecomers. Most due members are found by a scan of all instead. */
@Injectable()
export class DueMemberRepository {
  constructor(private readonly database: Database) {}

  async addLatecomers(sql: Sql, latecomers: readonly Latecomer[]): Promise<void> {
    if (latecomers.length === 0) return;
    const rows = latecomers.map(({ programKey, userId, version, wakeAt }) => [programKey, userId, version, wakeAt]);
    await sql.$executeRaw`
      INSERT INTO due_member (program_key, user_id, version, wake_at)
      SELECT p, u, v, w FROM ${rowsTable(rows, { p: 'INT', u: USER_ID_COLUMN, v: 'INT', w: 'BIGINT' })}
      ON DUPLICATE KEY UPDATE wake_at = IF(v >= version, w, wake_at), version = GREATEST(v, version)`;
  }

  async forget(sql: Sql, programKey: number, userId: UserId): Promise<void> {
    await sql.dueMember.deleteMany({ where: { programKey, userId: idBytes(userId) } });
  }

  /** When each program's first latecomer is due. */
  async firstWakes(): Promise<Map<number, number>> {
    const rows = await this.database.use(
      (sql) => sql.$queryRaw<{ program_key: bigint; wake_at: bigint }[]>`
        SELECT program_key, MIN(wake_at) AS wake_at FROM due_member GROUP BY program_key`,
    );
    return new Map(rows.map((row) => [Number(row.program_key), Number(row.wake_at)]));
  }

  async latecomers(program: Program, limit: number): Promise<Versioned[]> {
    const where = { programKey: program.key, wakeAt: { lte: program.now() } };
    const rows = await this.database.use((sql) => sql.dueMember.findMany({ where, take: limit }));
    return rows.map(({ userId, version }) => ({ userId: idFromBytes(userId), version }));
  }

  /** One who has been added again since stays. */
  async removeLatecomers(programKey: number, members: readonly Versioned[]): Promise<void> {
    if (members.length === 0) return;
    const pairs = members.map(
      ({ userId, version }) => Prisma.sql`(user_id = ${idBytes(userId)} AND version = ${version})`,
    );
    await this.database.use(
      (sql) =>
        sql.$executeRaw`DELETE FROM due_member WHERE program_key = ${programKey} AND (${Prisma.join(pairs, ' OR ')})`,
    );
  }
}
