import { execFile } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import type { Bench } from '../bench';
import { idOf } from '../load/wrk';
import { inRounds, report } from '../report';

const CLOCK = '2027-02-01T06:00:00Z';
const DAYS_PER_MEMBER = 10;
const KEYS_AT_ONCE = 5000;

/** Ten days of January, other ones for each user, with day 1 in the lowest bit. */
function januaryOf(user: number): number {
  let bits = 0;
  for (let index = 0; index < DAYS_PER_MEMBER; index++) bits |= 1 << ((user + index * (1 + (user % 30))) % 31);
  return bits;
}

async function millisecondsOf(work: Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work;
  return performance.now() - startedAt;
}

async function daymarkImport({ daymark }: Bench, program: string, ...source: string[]): Promise<void> {
  const command = ['apps/cli/daymark.js', 'import', '--program', program, '--url', daymark.url, ...source];
  await promisify(execFile)(process.execPath, command, { env: { DAYMARK_ADMIN_KEY: daymark.adminKey } });
}

/** Day by day, as a table of check-ins is ordered, so that each member's rows lie far apart. */
function* rowsOf(members: number): Iterable<string> {
  yield 'user_id,date\n';
  for (let day = 0; day < 31; day++) {
    const date = `2027-01-${String(day + 1).padStart(2, '0')}`;
    for (let first = 0; first < members; first += KEYS_AT_ONCE) {
      const users = Array.from({ length: Math.min(KEYS_AT_ONCE, members - first) }, (_, index) => first + index);
      yield users.map((user) => (januaryOf(user) & (1 << day) ? `${idOf(user)},${date}\n` : '')).join('');
    }
  }
}

export async function measureImport(bench: Bench): Promise<void> {
  const { members } = bench.options;
  const file = bench.scratchFile('history.csv');
  await pipeline(rowsOf(members), createWriteStream(file));
  await bench.createProgram('file', CLOCK);
  const rowPerCheckIn = (await bench.loadBaseline('row')).perSecond;
  const perSecond = (1000 * members * DAYS_PER_MEMBER) / (await millisecondsOf(daymarkImport(bench, 'file', file)));
  report(`Rows imported a second, of ${members * DAYS_PER_MEMBER}`, perSecond);
  report('Import / row per check-in', perSecond / rowPerCheckIn, { atLeast: 20 });
  report('MB resident after the import', (await bench.daymark.metric('process_resident_memory_bytes')) / 2 ** 20);
  await measureStatistics(bench, 'file');
}

async function measureStatistics(bench: Bench, program: string): Promise<void> {
  const thirtyDays = 2 ** 30 - 1;
  const bySql = `SELECT SUM(sign_record & ${thirtyDays} > 0), SUM(sign_record & ${thirtyDays} = ${thirtyDays}) FROM user_sign
    WHERE program_key = (SELECT \`key\` FROM program WHERE id = '${program}') AND month = 202701`;
  const times = await inRounds(3 * bench.options.rounds, {
    bitmaps: () =>
      millisecondsOf(bench.daymark.call('GET', `/programs/${program}/stats/active?from=2027-01-01&to=2027-01-30`)),
    sql: () => millisecondsOf(bench.query(bySql)),
  });
  report('Active members of 30 days: ms over HTTP', times.bitmaps);
  report('The same by SQL / by the day bitmaps', times.sql / times.bitmaps, { atLeast: 20 });
}

/** Writes the recipe's month keys, imports them from Redis, and compares every member's days with them. */
export async function measureMigration(bench: Bench): Promise<void> {
  const { members } = bench.options;
  const redis = new Redis(bench.recipeUrl, { enableAutoPipelining: true });
  for (let first = 0; first < members; first += KEYS_AT_ONCE) {
    const users = Array.from({ length: Math.min(KEYS_AT_ONCE, members - first) }, (_, index) => first + index);
    await Promise.all(users.map((user) => redis.set(`sign:202701:${idOf(user)}`, asRedisBitmap(januaryOf(user)))));
  }
  redis.disconnect();
  await bench.createProgram('moved', CLOCK);
  const imported = daymarkImport(bench, 'moved', '--from-redis', bench.recipeUrl, '--pattern', 'sign:{yyyyMM}:{user}');
  report(`Seconds to import ${members} users from Redis`, (await millisecondsOf(imported)) / 1000);

  const found = new Int32Array(members);
  const { body } = await bench.daymark.fetch('GET', '/programs/moved/export');
  for await (const line of createInterface(Readable.from(body ?? []))) {
    const [, id, day] = /^(\d+),2027-01-(\d\d),checked/.exec(line) ?? [];
    const user = Number(id) - Number(idOf(0));
    if (id !== undefined) found[user] = (found[user] ?? 0) | (1 << (Number(day) - 1));
  }
  report('Calendars that differ from their keys', found.filter((bits, user) => bits !== januaryOf(user)).length, {
    atMost: 0,
  });
}

function asRedisBitmap(bits: number): Buffer {
  const bytes = Buffer.alloc(4);
  for (let day = 0; day < 31; day++)
    if (bits & (1 << day)) bytes.writeUInt8(bytes.readUInt8(day >> 3) | (128 >> (day & 7)), day >> 3);
  return bytes;
}
