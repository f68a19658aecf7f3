import { Database, idFromBytes, monthColumn, Prisma, rowsTable, USER_ID_COLUMN } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Month } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

const ROWS_PER_MOVE = 2000;

@Injectable()
export class OldMonthRepository {
  constructor(private readonly database: Database) {}

  /** Moves some rows up to a month from `user_sign` to `user_sign_history`, and returns how many. */
  moveSome(program: Program, through: Month): Promise<number> {
    return this.database.transaction(async (sql) => {
      const keys = await sql.$queryRaw<{ month: number; user_id: Uint8Array }[]>`
        SELECT month, user_id FROM user_sign WHERE program_key = ${program.key} AND month <= ${monthColumn(through)}
        ORDER BY month, user_id LIMIT ${Prisma.raw(String(ROWS_PER_MOVE))} FOR UPDATE`;
      if (keys.length === 0) return 0;
      const rows = keys.map((key) => [key.month, idFromBytes(key.user_id)]);
      const chosen = Prisma.sql`
        ${rowsTable(rows, { m: 'INT', u: USER_ID_COLUMN })} STRAIGHT_JOIN user_sign AS s
        ON s.program_key = ${program.key} AND s.month = m AND s.user_id = CAST(u AS BINARY)`;
      // A month is in both tables only if the outbox added later days to it after an earlier move.
      await sql.$executeRaw`
        INSERT INTO user_sign_history
          (program_key, month, user_id, sign_record, made_up, frozen, sign_days, paid_days, rewards, bookings, odd_seconds)
        SELECT s.program_key, s.month, s.user_id, s.sign_record, s.made_up, s.frozen, s.sign_days, s.paid_days,
          s.rewards, s.bookings, s.odd_seconds
        FROM ${chosen} WHERE TRUE
        ON DUPLICATE KEY UPDATE
          rewards = CONCAT(user_sign_history.rewards, s.rewards),
          bookings = CONCAT(s.bookings, user_sign_history.bookings),
          odd_seconds = user_sign_history.odd_seconds | s.odd_seconds,
          sign_record = user_sign_history.sign_record | s.sign_record,
          sign_days = BIT_COUNT(user_sign_history.sign_record),
          frozen = user_sign_history.frozen | s.frozen`;
      await sql.$executeRaw`DELETE s FROM ${chosen}`;
      return keys.length;
    });
  }
}
