import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Input } from '@daymark/client';
import { Command } from 'nest-commander';
import { LaunchError } from '../launch.error';
import { followJob, type Job } from '../remote/follow-job';
import { RemoteCommand, type Commander, type Remote, type RemoteFlags } from '../remote/remote-command';
import { messageOf, printJson, report } from '../report';
import { KeyPattern } from './key-pattern';
import { RedisSource } from './redis-source';
import type { FirstBit } from './user-bitmap';

const HELP = `
Examples:
  daymark import history.csv --dry-run
  daymark import --from-redis redis://old-host:6379 --pattern 'sign:{yyyyMM}:{user}'

Exit status: 0 done, 1 failed. A file that cannot be read changes nothing.`;

interface Flags extends RemoteFlags, Omit<Input<'startImport'>, 'program' | 'body' | 'dryRun'> {
  readonly dryRun?: boolean;
  readonly fromRedis?: string;
  readonly pattern?: string;
  readonly firstBit?: FirstBit;
}

interface Result extends Record<'rows' | 'imported' | 'duplicates' | 'skipped', number> {
  readonly dryRun: boolean;
  readonly layout: string;
  readonly columns: Record<string, string>;
  readonly ignoredColumns: string[];
}

@Command({
  name: 'import',
  arguments: '[file]',
  description: 'Import check-ins or opening balances, from a file or a live Redis',
})
export class ImportCommand extends RemoteCommand<Flags> {
  protected declare(command: Commander): void {
    command
      .option('--program <id>', 'the program', 'daily')
      .option('--dry-run', 'check and count, but store nothing')
      .option('--encoding <name>', 'if the file is not UTF-8, such as gb18030')
      .option('--time-zone <zone>', "the zone of times without an offset (default: the program's)")
      .option('--date-format <format>', 'the order of day and month, such as DD/MM/YYYY')
      .option('--user-column <name>', "the user's column, or its number if there is no header")
      .option('--date-column <name>', "the date's column, or its number")
      .option('--streak-column <name>', 'with one row a user, the days in a row')
      .option('--total-column <name>', 'with one row a user, the days in all')
      .option('--status-column <name>', 'the column that tells whether a row is a check-in')
      .option('--status-values <pairs>', 'what its values mean, such as 1:checked,2:made_up,0:missed')
      .option('--ignore-columns <names>', 'columns that say nothing about a row, with commas between them')
      .option('--contents <days|streaks|balances>', 'what the file holds, where its header leaves that open')
      .option('--from-redis <url>', 'read this Redis instead of a file. Nothing is written to it')
      .option('--pattern <pattern>', 'its keys: with {user} and {yyyyMM} or {yyyy}, or with {yyyyMMdd}')
      .option('--first-bit <0|1>', 'the offset of day 1 in its bitmaps, where the keys do not show it', parseFirstBit)
      .addHelpText('after', HELP);
  }

  protected async perform({ client }: Remote, flags: Flags, [file]: (string | undefined)[]): Promise<void> {
    const { program, url, json, fromRedis, pattern, firstBit, dryRun = false, ...options } = flags;
    const send = (path: string): Promise<Job> =>
      client.startImport({ program, ...options, dryRun: String(dryRun), body: createReadStream(path) });

    let started: Job;
    if (file !== undefined && (fromRedis ?? pattern ?? firstBit) === undefined)
      started = await send(await checked(file));
    else if (file === undefined && fromRedis !== undefined)
      started = await spool(new RedisSource(fromRedis, new KeyPattern(pattern ?? ''), firstBit), send);
    else throw new LaunchError('Name either a file, or --from-redis and --pattern.');

    const job = await followJob(client, program, started);
    if (json) printJson(job);
    if (job.error) throw new LaunchError(`The import failed. ${describeError(job.error)}`);
    if (!json) process.stdout.write(describe(job.result as unknown as Result));
  }
}

function parseFirstBit(text: string): FirstBit {
  if (text !== '0' && text !== '1') throw new LaunchError('--first-bit must be 0 or 1.');
  return text === '0' ? 0 : 1;
}

async function checked(file: string): Promise<string> {
  const found = await stat(file).catch((error: unknown) => {
    throw new LaunchError(`Cannot read the file: ${messageOf(error)}`);
  });
  if (found.isDirectory()) throw new LaunchError(`${file} is a folder. Name a file in it.`);
  return file;
}

/** Through a file, so that a slow scan holds no request open. */
async function spool(source: RedisSource, send: (path: string) => Promise<Job>): Promise<Job> {
  const folder = await mkdtemp(join(tmpdir(), 'daymark-import-'));
  try {
    const path = join(folder, 'keys.csv');
    report('Reading Redis...');
    await pipeline(source.csv(), createWriteStream(path));
    return await send(path);
  } finally {
    await rm(folder, { recursive: true });
  }
}

function describeError({ detail, badRows = [] }: NonNullable<Job['error']>): string {
  return [detail, ...badRows.slice(1).map((row) => row.detail)].join('\n');
}

function describe({ rows, imported, duplicates, skipped, dryRun, layout, columns, ignoredColumns }: Result): string {
  const ignored = ignoredColumns.length > 0 ? ` Ignored: ${ignoredColumns.join(', ')}.` : '';
  const read = `Read ${rows} rows as ${layout}, by the columns ${Object.values(columns).join(', ')}.${ignored}`;
  const what = layout === 'balances' ? 'balances or zones' : 'days';
  return `${read}\n${dryRun ? 'Would import' : 'Imported'} ${imported} ${what}. Duplicates: ${duplicates}. Deleted or not checked in: ${skipped}.\n`;
}
