import { createHmac } from 'node:crypto';
import { groupBy } from '@daymark/common';
import { asBuffer, Installation, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { IsBuried } from '../step';

const EVERY_DAY = -1;

@Injectable()
export class TombstoneRepository {
  constructor(private readonly installation: Installation) {}

  /** An erasure covers every earlier undo, whose days are then no longer kept. */
  async add(sql: Sql, program: Program, userId: UserId, buried: Day | 'member', at: number): Promise<void> {
    const userHash = this.hashOf(program.key, userId);
    if (buried === 'member') await sql.tombstone.deleteMany({ where: { programKey: program.key, userHash } });
    await sql.$executeRaw`
      REPLACE INTO tombstone (program_key, user_hash, day, \`at\`)
      VALUES (${program.key}, ${userHash}, ${buried === 'member' ? EVERY_DAY : buried}, ${at})`;
  }

  async find(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<(userId: UserId) => IsBuried> {
    const hashes = new Map(userIds.map((userId) => [userId, this.hashOf(program.key, userId)]));
    const where = { programKey: program.key, userHash: { in: [...hashes.values()] } };
    const rows = hashes.size === 0 ? [] : await sql.tombstone.findMany({ where });
    const byHash = groupBy(rows, ({ userHash }) => asBuffer(userHash).toString('hex'));
    return (userId) => (acceptedAt, day) =>
      byHash
        .get(hashes.get(userId)?.toString('hex') ?? '')
        ?.some((row) => (row.day === EVERY_DAY || row.day === day) && acceptedAt <= row.at) ?? false;
  }

  hashOf(programKey: number, userId: UserId): Buffer<ArrayBuffer> {
    return createHmac('sha256', this.installation.secret)
      .update(`tombstone\n${programKey}\n${userId}`)
      .digest()
      .subarray(0, 16);
  }
}
