import { Database, idBytes, idFromBytes, type Prisma, type Sql } from '@daymark/database';
import { Problem } from '@daymark/http';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Survey } from './import.schemas';

export const MAX_FILE_BYTES = 8 * 2 ** 30;
const CHUNK_BYTES = 512 * 1024;

export interface Upload {
  readonly programKey: number;
  readonly importId: number;
}

export interface ImportState {
  readonly survey: Survey | null;
  readonly imported: number;
  /** Empty before the first. */
  readonly through: UserId;
}

export function tooLarge(): Problem {
  return new Problem(
    413,
    'too_large',
    'A file may have up to 8 GiB. Split it, and import the parts one after another.',
    { params: { max: '8 GiB' } },
  );
}

/** An import's file, and how far the import has come. */
@Injectable()
export class UploadRepository {
  constructor(private readonly database: Database) {}

  async receive(programKey: number, body: AsyncIterable<Buffer>): Promise<Upload & { bytes: number }> {
    const data = { programKey, createdAt: Date.now(), through: Buffer.alloc(0) };
    const { id: importId } = await this.database.use((sql) => sql.import.create({ data, select: { id: true } }));
    let [pieces, held, bytes, number] = [[] as Buffer[], 0, 0, 0];
    const store = async (): Promise<void> => {
      const chunk = Buffer.concat(pieces);
      [pieces, held] = [[], 0];
      await this.database.use(
        (sql) =>
          sql.$executeRaw`INSERT INTO import_chunk (program_key, import_id, number, bytes) VALUES (${programKey}, ${importId}, ${number++}, ${chunk})`,
      );
    };
    for await (const piece of body) {
      if ((bytes += piece.length) > MAX_FILE_BYTES) throw tooLarge();
      pieces.push(piece);
      if ((held += piece.length) >= CHUNK_BYTES) await store();
    }
    await store();
    return { programKey, importId, bytes };
  }

  /** The file in pieces that are small enough to parse between two requests. */
  async *read({ programKey, importId }: Upload, pieceBytes: number): AsyncIterable<Uint8Array> {
    for (let number = 0; ; number++) {
      const chunk = await this.database.use((sql) =>
        sql.importChunk.findFirst({ where: { programKey, importId, number } }),
      );
      if (!chunk) return;
      for (let start = 0; start < chunk.bytes.length; start += pieceBytes)
        yield chunk.bytes.subarray(start, start + pieceBytes);
    }
  }

  async stateOf({ importId }: Upload): Promise<ImportState> {
    const row = await this.database.use((sql) => sql.import.findUniqueOrThrow({ where: { id: importId } }));
    return { survey: row.survey as Survey | null, imported: Number(row.imported), through: idFromBytes(row.through) };
  }

  async assign(sql: Sql, upload: Upload, jobId: string): Promise<void> {
    await this.update(sql, upload, { jobId });
  }

  async noteSurvey(upload: Upload, survey: Survey): Promise<void> {
    await this.database.use((sql) => this.update(sql, upload, { survey: { ...survey } }));
  }

  /** In the transaction that imports them, so that the count is exact however often the job is cut short. */
  async addImported(sql: Sql, upload: Upload, count: number): Promise<void> {
    if (count > 0) await this.update(sql, upload, { imported: { increment: count } });
  }

  async noteThrough(upload: Upload, userId: UserId): Promise<void> {
    await this.database.use((sql) => this.update(sql, upload, { through: idBytes(userId) }));
  }

  private async update(sql: Sql, { importId }: Upload, data: Prisma.ImportUpdateManyMutationInput): Promise<void> {
    await sql.import.updateMany({ where: { id: importId }, data });
  }
}
