import { groupBy, Unavailable } from '@daymark/common';
import { asBuffer, Prisma, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { plainDailyEntry, type Change, type LedgerEntry } from '../change';
import { instantOf, type PlainReward } from '../codec/month-rewards';

/** Daymark itself, or a key that is not known. */
const NOBODY = 0;
/** An attempt fails only where someone else's has taken the number. */
const ATTEMPTS = 20;

export type AuthorOf = (change: Change) => number;

export type EntriesOf = (rewards: Iterable<readonly [Day, PlainReward]>) => LedgerEntry[];

/** Gives each key's name a short number within a program, for the daily rewards that are packed into month rows. */
@Injectable()
export class AuthorRepository {
  /** Covers the changes that count a day. Nothing is cached, since the transaction may yet be rolled back. */
  async numbering(sql: Sql, changes: readonly Change[]): Promise<AuthorOf> {
    const counting = changes.filter(({ by, facts }) => by !== '' && facts.some(({ type }) => type === 'counted'));
    const byProgram = groupBy(counting, ({ program }) => program.key);
    const numbers = await this.find(sql, [...byProgram.keys()], [...new Set(counting.map(({ by }) => by))]);
    for (const [programKey, own] of byProgram) {
      if (own.every(({ by }) => numbers.get(programKey)?.has(by))) continue;
      numbers.set(programKey, await this.numbersOf(sql, programKey, [...new Set(own.map(({ by }) => by))]));
    }
    return ({ program, by }) => numbers.get(program.key)?.get(by) ?? NOBODY;
  }

  /** Looks up the authors of these rewards, so that any of them can be made ledger entries. */
  async naming(sql: Sql, program: Program, rewards: readonly PlainReward[]): Promise<EntriesOf> {
    const numbers = [...new Set(rewards.flatMap(({ booking }) => booking?.author ?? []))];
    const where = { programKey: program.key, number: { in: numbers } };
    const rows = numbers.length === 0 ? [] : await sql.author.findMany({ where });
    const names = new Map(rows.map(({ number, name }) => [number, asBuffer(name).toString()]));

    return (some) =>
      [...some].map(([day, { points, booking }]) => {
        if (!booking) return plainDailyEntry(day, points);
        const multiplier = booking.multiplier === 1 ? undefined : booking.multiplier;
        return plainDailyEntry(day, points, { at: instantOf(day, booking), by: names.get(booking.author), multiplier });
      });
  }

  private async find(
    sql: Sql,
    programKeys: number[],
    names: readonly string[],
  ): Promise<Map<number, Map<string, number>>> {
    if (programKeys.length === 0) return new Map();
    const rows = await sql.$queryRaw<{ program_key: bigint; number: bigint; name: Uint8Array }[]>`
      SELECT program_key, number, name FROM author
      WHERE program_key IN (${Prisma.join(programKeys)}) AND name IN (${Prisma.join(names.map((name) => Buffer.from(name)))})`;
    const byProgram = [...groupBy(rows, (row) => Number(row.program_key))];
    return new Map(
      byProgram.map(([key, own]) => [
        key,
        new Map(own.map(({ number, name }) => [asBuffer(name).toString(), Number(number)])),
      ]),
    );
  }

  private async numbersOf(sql: Sql, programKey: number, names: readonly string[]): Promise<Map<string, number>> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const numbers = (await this.find(sql, [programKey], names)).get(programKey) ?? new Map<string, number>();
      const missing = names.filter((name) => !numbers.has(name));
      if (missing.length === 0) return numbers;

      const { _max } = await sql.author.aggregate({ where: { programKey }, _max: { number: true } });
      const first = (_max.number ?? NOBODY) + 1;
      const data = missing.map((name, index) => ({ programKey, number: first + index, name: Buffer.from(name) }));
      await sql.author.createMany({ data, skipDuplicates: true });
    }
    throw new Unavailable('Too many new keys are being used at once.');
  }
}
