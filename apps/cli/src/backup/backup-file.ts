import { randomBytes } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline as connect, type Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { LaunchError } from '../launch.error';
import { messageOf } from '../report';
import { syncFolder } from '../system/private-files';

// A backup is gzipped SQL. Comment lines come first: the heading, and then files of the data folder in base64.
const HEADING = '-- Daymark backup ';
const FILE_LINE = /^-- Daymark file (admin-key|journal\/[\w-]+\.jsonl) (\S*)$/;

const Heading = z.object({ format: z.literal(1), takenAt: z.string(), server: z.string() });
export type Heading = z.infer<typeof Heading>;

export interface KeptFile {
  /** Within the data folder. */
  readonly path: string;
  readonly bytes: Buffer;
}

export function headingLine(heading: Omit<Heading, 'format'>): string {
  return `${HEADING}${JSON.stringify({ format: 1, ...heading })}\n`;
}

export function fileLine({ path, bytes }: KeptFile): string {
  const line = `-- Daymark file ${path} ${bytes.toString('base64')}`;
  return FILE_LINE.test(line) ? `${line}\n` : '';
}

/** A backup may take the place of an empty file or of another backup, and of nothing else. */
export async function checkReplaceable(file: string): Promise<void> {
  if (!existsSync(file)) return;
  const stats = statSync(file);
  if (stats.isFile() && (stats.size === 0 || (await firstLineOf(file).catch(() => '')).startsWith(HEADING))) return;
  throw new LaunchError(`${file} exists, and is not a Daymark backup. Choose another name.`);
}

/** The file gets its name only once it is whole and on disk. */
export async function writeBackup(file: string, parts: AsyncIterable<string | Buffer>): Promise<void> {
  const draft = `${file}.${randomBytes(4).toString('hex')}.draft`;
  const output = createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true });
  try {
    await pipeline(parts, createGzip({ level: constants.Z_BEST_SPEED }), output);
    renameSync(draft, file);
    syncFolder(dirname(file));
  } catch (error) {
    await finished(output).catch(() => undefined);
    rmSync(draft, { force: true });
    if (
      !(error as NodeJS.ErrnoException).path?.startsWith(draft) &&
      (error as NodeJS.ErrnoException).syscall !== 'write'
    )
      throw error;
    throw new LaunchError(`Cannot write ${file}: ${messageOf(error)}`);
  }
}

export function readSql(file: string): Readable {
  // Whoever reads the last stream gets the error.
  return connect(createReadStream(file), createGunzip(), () => undefined);
}

/** Reads the file to its end, where gzip keeps a checksum. */
export async function checkBackup(file: string, stop: AbortSignal): Promise<Heading> {
  const sql = readSql(file);
  try {
    const line = await firstLineOf(file);
    if (!line.startsWith(HEADING)) throw new Error('it has no heading');
    const heading = Heading.safeParse(JSON.parse(line.slice(HEADING.length))).data;
    if (!heading) throw new Error('it has a format that this version does not know');
    await finished(sql.resume(), { signal: stop });
    return heading;
  } catch (error) {
    stop.throwIfAborted();
    throw new LaunchError(`Cannot read ${file} as a whole Daymark backup: ${messageOf(error)}. Nothing was changed.`);
  } finally {
    sql.destroy();
  }
}

export async function* keptFilesOf(file: string): AsyncGenerator<KeptFile> {
  const input = readSql(file);
  try {
    for await (const line of createInterface({ input })) {
      if (line.startsWith(HEADING)) continue;
      const [, path, base64 = ''] = FILE_LINE.exec(line) ?? [];
      if (path === undefined) return;
      yield { path, bytes: Buffer.from(base64, 'base64') };
    }
  } finally {
    input.destroy();
  }
}

/** The heading is shorter than the first chunk. */
async function firstLineOf(file: string): Promise<string> {
  for await (const chunk of readSql(file)) return String(chunk).split('\n')[0] ?? '';
  return '';
}
