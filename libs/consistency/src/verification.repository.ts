import { Database, type Sql } from '@daymark/database';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

export interface Verification {
  readonly programKey: number;
  /** The latest day for which a nightly verify has been started. */
  readonly throughDay: Day;
  readonly mismatches: number;
}

/** What all replicas must agree on about verifying: whose turn a night is, and what was found. */
@Injectable()
export class VerificationRepository {
  constructor(private readonly database: Database) {}

  async all(): Promise<Map<number, Verification>> {
    const rows = (await this.database.use((sql) => sql.verification.findMany())) as Verification[];
    return new Map(rows.map((row) => [row.programKey, row]));
  }

  /** Leaves a program that has a row as it is. */
  async begin(programKey: number, throughDay: Day): Promise<void> {
    await this.database.use((sql) =>
      sql.verification.createMany({ data: { programKey, throughDay }, skipDuplicates: true }),
    );
  }

  /** False if another replica was first. */
  async advance(sql: Sql, { programKey, throughDay }: Verification, to: Day): Promise<boolean> {
    return (
      (await sql.verification.updateMany({ where: { programKey, throughDay }, data: { throughDay: to } })).count > 0
    );
  }

  async setMismatches(programKey: number, mismatches: number): Promise<void> {
    await this.database.use((sql) => sql.verification.updateMany({ where: { programKey }, data: { mismatches } }));
  }
}
