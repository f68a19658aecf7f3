import { createHmac } from 'node:crypto';
import { groupBy } from '@daymark/common';
import { asBuffer, Installation, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

const ERASURE = -1;

/** Whether a check-in that was accepted at a real time has since been erased or, given its day, undone. */
export type IsBuried = (userId: UserId, acceptedAt: number, day?: Day) => boolean;

@Injectable()
export class TombstoneRepository {
  constructor(private readonly installation: Installation) {}

  async addUndo(sql: Sql, program: Program, userId: UserId, day: Day): Promise<void> {
    await this.add(sql, program, userId, day);
  }

  /** An erasure covers every earlier undo, whose days are then no longer kept. */
  async addErasure(sql: Sql, program: Program, userId: UserId): Promise<void> {
    await sql.tombstone.deleteMany({ where: { programKey: program.key, userHash: this.hashOf(program, userId) } });
    await this.add(sql, program, userId, ERASURE);
  }

  async find(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<IsBuried> {
    const hashes = new Map(userIds.map((userId) => [userId, this.hashOf(program, userId)]));
    const rows = await sql.tombstone.findMany({
      where: { programKey: program.key, userHash: { in: [...hashes.values()] } },
    });
    const byHash = groupBy(rows, ({ userHash }) => asBuffer(userHash).toString('hex'));
    return (userId, acceptedAt, day) =>
      byHash
        .get(hashes.get(userId)?.toString('hex') ?? '')
        ?.some((row) => (row.day === ERASURE || row.day === day) && acceptedAt <= row.at) ?? false;
  }

  private async add(sql: Sql, program: Program, userId: UserId, day: number): Promise<void> {
    await sql.$executeRaw`
      REPLACE INTO tombstone (program_key, user_hash, day, \`at\`)
      VALUES (${program.key}, ${this.hashOf(program, userId)}, ${day}, ${Date.now()})`;
  }

  private hashOf(program: Program, userId: UserId): Buffer<ArrayBuffer> {
    return createHmac('sha256', this.installation.secret)
      .update(`tombstone\n${program.key}\n${userId}`)
      .digest()
      .subarray(0, 16);
  }
}
