import { groupBy } from '@daymark/common';
import {
  Database,
  idBytes,
  idFromBytes,
  monthColumn,
  monthFromColumn,
  Prisma,
  rowsTable,
  USER_ID_COLUMN,
} from '@daymark/database';
import type { Day, DayRange, ImportedMonth, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { IMPORTED_STATES } from './reading/day-status';
import type { DaysRow, ExcuseRow, OpeningRow, Standing } from './staging-batch';
import type { Upload } from './upload.repository';

const ROWS_PER_PAGE = 2000;
const OPENING_MONTH = 0;
const COLUMNS = { u: USER_ID_COLUMN, m: 'INT', c: 'INT', mu: 'INT', f: 'INT', e: 'INT', o: 'VARCHAR(200)', t: 'INT' };

/** All that a file says about one member. */
export interface Staged {
  readonly userId: UserId;
  readonly months: readonly ImportedMonth[];
  readonly excuses: readonly DayRange[];
  readonly standing?: Standing;
}

interface RawRow extends Record<
  'month' | 'checked' | 'made_up' | 'frozen' | 'excused' | 'excused_through',
  number | bigint
> {
  readonly user_id: Uint8Array;
  readonly opening: string;
}

/** Sorts a file's rows by member, in MySQL, so that memory stays flat in whatever order they come. */
@Injectable()
export class StagingRepository {
  constructor(private readonly database: Database) {}

  async addDays(upload: Upload, rows: readonly DaysRow[]): Promise<void> {
    const values = [...groupBy(rows, ({ userId, month }) => `${month} ${userId}`).values()].map((same) => {
      const bitsOf = (state: string): number =>
        same.reduce((bits, row) => (row.state === state ? bits | row.bits : bits), 0);
      return [same[0].userId, monthColumn(same[0].month), ...IMPORTED_STATES.map(bitsOf), '', 0];
    });
    await this.add(upload, values);
  }

  /** Each is one row however long it lasts, under a month below 0 that stands for its first day. */
  async addExcuses(upload: Upload, rows: readonly ExcuseRow[]): Promise<void> {
    await this.add(
      upload,
      rows.map(({ userId, from, to }) => [userId, -1 - from, 0, 0, 0, 0, '', to]),
    );
  }

  /** The first row for a member stands. */
  async addOpenings(upload: Upload, rows: readonly OpeningRow[]): Promise<void> {
    const firsts = [...groupBy(rows, ({ userId }) => userId).values()];
    await this.add(
      upload,
      firsts.map(([row]) => [row.userId, OPENING_MONTH, 0, 0, 0, 0, JSON.stringify(row.standing), 0]),
    );
  }

  /** Those of these added rows that say something else than the one that stands. */
  async findConflicts(upload: Upload, rows: readonly OpeningRow[]): Promise<OpeningRow[]> {
    if (rows.length === 0) return [];
    const found = await this.select(
      upload,
      Prisma.sql`month = ${OPENING_MONTH} AND user_id IN (${Prisma.join(rows.map(({ userId }) => idBytes(userId)))})`,
      rows.length,
    );
    const standing = new Map(found.map((row) => [idFromBytes(row.user_id), row.opening]));
    return rows.filter((row) => standing.get(row.userId) !== JSON.stringify(row.standing));
  }

  /** The next members in the order of their ids, each with all their rows. */
  async page(upload: Upload, after: UserId, limit = ROWS_PER_PAGE): Promise<Staged[]> {
    const rows = await this.select(upload, Prisma.sql`user_id > ${idBytes(after)}`, limit);
    const members = [...groupBy(rows, (row) => idFromBytes(row.user_id))].map(([userId, own]) => toStaged(userId, own));
    if (rows.length < limit) return members;
    // The last member's rows may go on.
    return members.length > 1 ? members.slice(0, -1) : this.page(upload, after, limit * 4);
  }

  private select({ programKey, importId }: Upload, which: Prisma.Sql, limit: number): Promise<RawRow[]> {
    return this.database.use(
      (sql) => sql.$queryRaw<RawRow[]>`
        SELECT user_id, month, checked, made_up, frozen, excused, opening, excused_through FROM import_row
        WHERE program_key = ${programKey} AND import_id = ${importId} AND ${which}
        ORDER BY user_id, month LIMIT ${Prisma.raw(String(limit))}`,
    );
  }

  private async add({ programKey, importId }: Upload, values: readonly unknown[][]): Promise<void> {
    if (values.length === 0) return;
    await this.database.use(
      (sql) => sql.$executeRaw`
        INSERT INTO import_row (program_key, import_id, user_id, month, checked, made_up, frozen, excused, opening, excused_through)
        SELECT ${programKey}, ${importId}, u, m, c, mu, f, e, o, t FROM ${rowsTable(values, COLUMNS)}
        ON DUPLICATE KEY UPDATE checked = checked | c, made_up = made_up | mu, frozen = frozen | f, excused = excused | e,
          excused_through = GREATEST(excused_through, t)`,
    );
  }
}

function toStaged(userId: UserId, rows: readonly RawRow[]): Staged {
  const opening = rows.find((row) => Number(row.month) === OPENING_MONTH);
  const months = rows
    .filter((row) => row.month > OPENING_MONTH)
    .map((row) => ({
      month: monthFromColumn(Number(row.month)),
      checked: Number(row.checked),
      madeUp: Number(row.made_up),
      frozen: Number(row.frozen),
      excused: Number(row.excused),
    }));
  const excuses = rows
    .filter((row) => row.month < OPENING_MONTH)
    .map((row) => ({ from: (-1 - Number(row.month)) as Day, to: Number(row.excused_through) as Day }))
    .reverse();
  return { userId, months, excuses, standing: opening && (JSON.parse(opening.opening) as Standing) };
}
