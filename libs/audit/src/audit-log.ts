import { Clock } from '@daymark/common';
import { Database, idBytes, idFromBytes, type Prisma, type Sql } from '@daymark/database';
import { formatInstant, pageOf } from '@daymark/http';
import { DAY_MS, MINUTE_MS, type UserId } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import type { AuditList, AuditQuery } from './audit.schemas';
import type { AuditAction, Deed, MemberDeed } from './deed';

const KEEP_MS = 1096 * DAY_MS;
const ROWS_PER_DELETE = 1000;

interface Subject {
  readonly program: { readonly key: number; readonly id: string };
  readonly userId: UserId;
}

function showSubject({ userId, fromUserId, details }: Prisma.AuditSubjectModel): object {
  return { userId: idFromBytes(userId), ...(fromUserId && { from: idFromBytes(fromUserId) }), ...(details as object) };
}

/** Who did what, and when. A record is written in the transaction of its change, so neither exists without the other. */
@Injectable()
export class AuditLog {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async record(sql: Sql, deed: Deed): Promise<void> {
    await sql.auditRecord.createMany({ data: this.rowFor(deed) });
  }

  /** For what changes nothing, such as an export. */
  recordAlone(deed: Deed): Promise<void> {
    return this.database.use((sql) => this.record(sql, deed));
  }

  async recordAbout(sql: Sql, { program, userId, by }: Subject & { by: string }, deed: MemberDeed): Promise<void> {
    const { from, ...details } = deed.details ?? {};
    const record = this.rowFor({ by, program, action: deed.action });
    const { id: recordId } = await sql.auditRecord.create({ data: record, select: { id: true } });
    const ids = { userId: idBytes(userId), fromUserId: from && idBytes(from) };
    await sql.auditSubject.createMany({
      data: { recordId, programKey: program.key, ...ids, details: details as Prisma.InputJsonObject },
    });
  }

  /** The member's records stay, but no longer say whom they were about. */
  async forget(sql: Sql, { program, userId }: Subject): Promise<void> {
    const id = idBytes(userId);
    await sql.$executeRaw`DELETE FROM audit_subject WHERE program_key = ${program.key} AND user_id = ${id}`;
    await sql.$executeRaw`
      UPDATE audit_subject SET from_user_id = NULL WHERE program_key = ${program.key} AND from_user_id = ${id}`;
  }

  list({ program, action, limit, cursor }: AuditQuery): Promise<AuditList> {
    return this.database.use(async (sql) => {
      const where = { program, action, id: { lt: cursor } };
      const rows = await sql.auditRecord.findMany({ where, orderBy: { id: 'desc' }, take: limit + 1 });
      const subjects = await sql.auditSubject.findMany({ where: { recordId: { in: rows.map(({ id }) => id) } } });
      const about = new Map(subjects.map((subject) => [subject.recordId, showSubject(subject)]));
      return pageOf(
        rows,
        limit,
        ({ id }) => Number(id),
        (row) => ({
          at: formatInstant(Number(row.at)),
          by: row.by,
          action: row.action as AuditAction,
          program: row.program ?? undefined,
          ...(row.details as object),
          ...about.get(row.id),
        }),
      );
    });
  }

  @Task('purge-audit', 'Deletes audit records that are over three years old', 10 * MINUTE_MS)
  purge(): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const where = { at: { lt: this.clock.now() - KEEP_MS } };
      const old = await sql.auditRecord.findMany({
        where,
        orderBy: { at: 'asc' },
        select: { id: true },
        take: ROWS_PER_DELETE,
      });
      const ids = old.map(({ id }) => id);
      await sql.auditSubject.deleteMany({ where: { recordId: { in: ids } } });
      await sql.auditRecord.deleteMany({ where: { id: { in: ids } } });
      return ids.length === ROWS_PER_DELETE;
    });
  }

  private rowFor({ by, action, program, details = {} }: Deed): Prisma.AuditRecordCreateManyInput {
    return { at: this.clock.now(), by, action, program: program?.id, details };
  }
}
