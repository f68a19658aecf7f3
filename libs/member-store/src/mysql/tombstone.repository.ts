import { createHmac } from 'node:crypto';
import { groupBy } from '@daymark/common';
import { asBuffer, idBytes, idFromBytes, Installation, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Burial } from '../recovery/receipt';
import type { Burials, Heir } from '../step';

const EVERY_DAY = -1;

@Injectable()
export class TombstoneRepository {
  constructor(private readonly installation: Installation) {}

  /** An erasure covers every earlier undo, whose days are then no longer kept. Nor is the member's id, as an heir's. */
  async add(sql: Sql, program: Program, userId: UserId, buried: Day | 'member', at: number): Promise<void> {
    const userHash = this.hashOf(program.key, userId);
    if (buried === 'member') {
      await sql.tombstone.deleteMany({ where: { programKey: program.key, userHash } });
      await sql.heir.deleteMany({ where: { programKey: program.key, userId: idBytes(userId) } });
    }
    await this.write(sql, program, userHash, buried === 'member' ? EVERY_DAY : buried, at);
  }

  /** Buries a guest, and leaves to the heir their check-ins and those that they had inherited. */
  async bequeath(sql: Sql, program: Program, guest: UserId, heir: UserId, now: number): Promise<void> {
    const [programKey, userHash, userId] = [program.key, this.hashOf(program.key, guest), idBytes(heir)];
    const earlier = await sql.tombstone.findFirst({ where: { programKey, userHash, day: EVERY_DAY } });
    const since = Number(earlier?.at ?? 0);
    // The replica that wrote the earlier one may have a clock that is ahead.
    const at = Math.max(now, since + 1);
    await sql.heir.updateMany({ where: { programKey, userId: idBytes(guest) }, data: { userId } });
    await sql.heir.createMany({ data: { programKey, userHash, at, since, userId }, skipDuplicates: true });
    await this.write(sql, program, userHash, EVERY_DAY, at);
  }

  /** The hashes of the guests who were merged into an account. */
  async guestsOf(sql: Sql, program: Program, heir: UserId): Promise<Buffer[]> {
    const rows = await sql.heir.findMany({ where: { programKey: program.key, userId: idBytes(heir) } });
    return rows.map(({ userHash }) => asBuffer(userHash));
  }

  /** A member's tombstone for a day or for all days, as a receipt has it. */
  async burialOf(sql: Sql, program: Program, userId: UserId, of: Burial['of']): Promise<Burial | undefined> {
    const member = { programKey: program.key, userHash: this.hashOf(program.key, userId) };
    const found = await sql.tombstone.findFirst({ where: { ...member, day: of === 'member' ? EVERY_DAY : of } });
    if (!found) return undefined;
    const heir = of === 'member' ? await sql.heir.findFirst({ where: { ...member, at: found.at } }) : null;
    return { programKey: program.key, of, at: Number(found.at), heir: heir ? idFromBytes(heir.userId) : undefined };
  }

  /** Puts back a tombstone that MySQL has lost, if it has. An heir's own must be back first. */
  async restore(sql: Sql, program: Program, userHash: Buffer<ArrayBuffer>, { of, at, heir }: Burial): Promise<void> {
    const [programKey, day] = [program.key, of === 'member' ? EVERY_DAY : of];
    const since = Number((await sql.tombstone.findFirst({ where: { programKey, userHash, day } }))?.at ?? 0);
    if (since >= at) return;
    if (heir !== undefined) {
      const { isBuried, heirOf } = (await this.find(sql, program, [heir]))(heir);
      const userId = isBuried(at) ? heirOf(at)?.userId : heir;
      const data = userId === undefined ? [] : { programKey, userHash, at, since, userId: idBytes(userId) };
      await sql.heir.createMany({ data, skipDuplicates: true });
    }
    await this.write(sql, program, userHash, day, at);
  }

  async find(sql: Sql, program: Program, userIds: readonly UserId[]): Promise<(userId: UserId) => Burials> {
    const hashes = new Map(userIds.map((userId) => [userId, this.hashOf(program.key, userId)]));
    const where = { programKey: program.key, userHash: { in: [...hashes.values()] } };
    const rows = hashes.size === 0 ? [] : await sql.tombstone.findMany({ where });
    const heirs = rows.some(({ day }) => day === EVERY_DAY) ? await sql.heir.findMany({ where }) : [];
    const hexOf = ({ userHash }: { userHash: Uint8Array }): string => asBuffer(userHash).toString('hex');
    const [tombstonesOf, heirsOf] = [groupBy(rows, hexOf), groupBy(heirs, hexOf)];
    return (userId) => {
      const hex = hashes.get(userId)?.toString('hex') ?? '';
      const covers = (acceptedAt: number, day?: number): boolean =>
        tombstonesOf.get(hex)?.some((row) => row.day === day && acceptedAt <= row.at) ?? false;
      return {
        isBuried: (acceptedAt, day) => covers(acceptedAt, EVERY_DAY) || covers(acceptedAt, day),
        heirOf: (acceptedAt, day): Heir | undefined => {
          const row = heirsOf.get(hex)?.find(({ since, at }) => since < acceptedAt && acceptedAt <= at);
          return row && !covers(acceptedAt, day) ? { userId: idFromBytes(row.userId), at: Number(row.at) } : undefined;
        },
      };
    };
  }

  private async write(sql: Sql, program: Program, userHash: Buffer, day: number, at: number): Promise<void> {
    await sql.$executeRaw`
      REPLACE INTO tombstone (program_key, user_hash, day, \`at\`) VALUES (${program.key}, ${userHash}, ${day}, ${at})`;
  }

  hashOf(programKey: number, userId: UserId): Buffer<ArrayBuffer> {
    return createHmac('sha256', this.installation.secret)
      .update(`tombstone\n${programKey}\n${userId}`)
      .digest()
      .subarray(0, 16);
  }
}
