import { Database, type Sql } from '@daymark/database';
import type { Program } from '@daymark/program';
import { Injectable } from '@nestjs/common';

export interface Cutoff {
  readonly userHash: number;
  readonly number: number;
}

@Injectable()
export class CutoffRepository {
  constructor(private readonly database: Database) {}

  async add(sql: Sql, program: Program, userHash: number): Promise<void> {
    const now = await this.latestTime(sql, program);
    await sql.$executeRaw`
      INSERT INTO token_cutoff_head (program_key, \`number\`) VALUES (${program.key}, ${now})
      ON DUPLICATE KEY UPDATE \`number\` = GREATEST(\`number\` + 1, ${now})`;
    await sql.$executeRaw`
      REPLACE INTO token_cutoff (program_key, user_hash, \`number\`)
      SELECT program_key, ${userHash}, \`number\` FROM token_cutoff_head WHERE program_key = ${program.key}`;
  }

  /** The last number of each program that has had a cutoff. */
  async heads(): Promise<Map<number, number>> {
    const rows = await this.database.use((sql) => sql.tokenCutoffHead.findMany());
    return new Map(rows.map(({ programKey, number }) => [programKey, Number(number)]));
  }

  /** In the order of their numbers. */
  async after(programKey: number, number: number, limit: number): Promise<Cutoff[]> {
    const rows = await this.database.use((sql) =>
      sql.tokenCutoff.findMany({
        where: { programKey, number: { gt: number } },
        orderBy: { number: 'asc' },
        take: limit,
      }),
    );
    return rows.map((row) => ({ userHash: Number(row.userHash), number: Number(row.number) }));
  }

  async removeThrough(programKey: number, number: number): Promise<void> {
    await this.database.use((sql) => sql.tokenCutoff.deleteMany({ where: { programKey, number: { lte: number } } }));
  }

  /** Another replica may just have moved a sandbox's clock, and minted a token by the new time. */
  private async latestTime(sql: Sql, program: Program): Promise<number> {
    if (program.clock === null) return program.now();
    const stored = await sql.program.findUnique({ where: { key: program.key }, select: { clock: true } });
    return Number(stored?.clock ?? program.clock);
  }
}
