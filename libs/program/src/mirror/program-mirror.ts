import { isDeepStrictEqual } from 'node:util';
import { freshRuns } from '@daymark/common';
import { asBuffer, Database, type Prisma, type Sql } from '@daymark/database';
import { Injectable, Logger } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import type { Counter } from 'prom-client';
import { stockShelf } from '../item-count.repository';
import { RevisionRepository } from '../revision.repository';
import { ProgramSettings } from '../settings';
import { Mirror, RECOVERED_METRIC } from './mirror';

const SHELF = 'programs';

/** A program's row, as JSON can hold it. */
interface Copy {
  readonly key: number;
  readonly id: string | null;
  readonly revision: number;
  readonly settings: Prisma.InputJsonValue;
  readonly history: Prisma.InputJsonValue;
  readonly excuses: Prisma.InputJsonValue;
  readonly secret: string;
  readonly clock: number | null;
  readonly archivedThrough: number;
  readonly expiredThrough: number;
}

/** Keeps each program's row in both stores, and the later of the two. */
@Injectable()
export class ProgramMirror {
  readonly sync = freshRuns(() => this.compare());

  private readonly logger = new Logger('Recovery');

  constructor(
    private readonly database: Database,
    private readonly mirror: Mirror,
    private readonly settingsRevisions: RevisionRepository,
    @InjectMetric(RECOVERED_METRIC) private readonly recovered: Counter,
  ) {}

  private async compare(): Promise<void> {
    // Redis first: whatever it has by now, MySQL has committed.
    const inRedis = await this.mirror.revisions(SHELF);
    const rows = await this.database.use((sql) => sql.program.findMany({ select: { key: true, revision: true } }));
    const inMysql = new Map(rows.map(({ key, revision }) => [key, revision]));
    // Oldest first, so that a removal frees its id before a later program takes it.
    for (const [id, revision] of [...inRedis].sort(([a], [b]) => Number(a) - Number(b))) {
      if (revision > (inMysql.get(Number(id)) ?? 0)) await this.restore(id);
    }
    for (const { key, revision } of rows) if (revision > (inRedis.get(String(key)) ?? 0)) await this.copy(key);
  }

  private async copy(key: number): Promise<void> {
    const found = await this.database.use((sql) => sql.program.findUnique({ where: { key } }));
    if (!found) return;
    const { removedAt, secret, clock, expiredThrough, history, excuses, ...row } = found;
    await this.mirror.put(SHELF, String(key), row.revision, {
      ...row,
      history: history ?? [],
      excuses: excuses ?? [],
      secret: asBuffer(secret).toString('base64'),
      clock: clock === null ? null : Number(clock),
      expiredThrough: Number(expiredThrough),
    });
    if (row.id === null) await this.mirror.drop(stockShelf(key));
  }

  private async restore(id: string): Promise<void> {
    const copy = (await this.mirror.get(SHELF, id)) as Copy | null;
    if (copy === null || !(await this.database.transaction((sql) => this.write(sql, copy)))) return;
    this.recovered.inc({ what: 'program' });
    const name = copy.id === null ? 'the removal of a program' : `the program "${copy.id}"`;
    this.logger.warn(`MySQL has gone back in time. Restored ${name} from Redis.`);
  }

  /** False if another replica was first. */
  private async write(sql: Sql, { key, ...copy }: Copy): Promise<boolean> {
    // A program that has been made under this id since keeps it.
    const isTaken = copy.id !== null && (await sql.program.count({ where: { id: copy.id, key: { not: key } } })) > 0;
    const id = isTaken ? null : copy.id;
    const data = {
      ...copy,
      id,
      secret: Buffer.from(copy.secret, 'base64'),
      removedAt: id === null ? Date.now() : null,
    };
    const was = await sql.program.findUnique({ where: { key }, select: { settings: true } });
    const { count } = await (was
      ? sql.program.updateMany({ where: { key, revision: { lt: copy.revision } }, data })
      : sql.program.createMany({ data: { key, ...data }, skipDuplicates: true }));
    if (count > 0 && id !== null && !isDeepStrictEqual(was?.settings, copy.settings)) {
      await this.settingsRevisions.add(sql, key, ProgramSettings.parse(copy.settings), null);
    }
    return count > 0;
  }
}
