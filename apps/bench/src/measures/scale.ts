import { setTimeout as sleep } from 'node:timers/promises';
import { chunks } from '@daymark/common';
import type { Bench } from '../bench';
import { Crowd, idOf } from '../load/wrk';
import { inRounds, median, report } from '../report';

/** Here February begins an hour before January has ended everywhere, and two hours before the nightly verify. */
const ZONE = 'Pacific/Pago_Pago';
const MONTH_END = '2027-01-31T20:00:00Z';
const NEXT_DAY = '2027-02-01T11:10:00Z';
const MONTH_CLOSED = '2027-02-01T12:10:00Z';
const CHECK_INS_BESIDE_A_JOB = 1000;
/** A rebuild's progress once it has checked the rows in MySQL. */
const REBUILD_CHECKED = 0.1;
const SLOW_MICROSECONDS = 10_000;

/** Copies each record into the same bucket of another key, under a UUID. */
const COPY_UNDER_UUIDS = `
  local members = redis.call('HGETALL', KEYS[1])
  for i = 1, #members, 2 do
    members[i] = '6f1c2a9e-53b7-4d08-9a41-0000' .. members[i]
  end
  return redis.call('HSET', KEYS[2], unpack(members))`;
const ROWS_PER_COPY = 250_000;

/**
 * Grows a program by copying its members' rows in MySQL under further ids, which is several times faster than
 * checking them in. A rebuild then brings them into Redis.
 */
async function multiply(bench: Bench, program: string, members: number, total: number): Promise<void> {
  const [row] = await bench.query<{ key: number }>(`SELECT \`key\` FROM program WHERE id = '${program}'`);
  const own = `program_key = ${row?.key ?? NaN}`;
  const tables = {
    member: 'version, record, points, total_days, streak, expires_at, due_at',
    user_sign: 'month, sign_record, sign_days, rewards, bookings, odd_seconds',
  };
  for (let first = members; first < total; first += Math.min(members, ROWS_PER_COPY)) {
    const originals = `user_id < '${idOf(Math.min(members, ROWS_PER_COPY, total - first))}'`;
    const copy = ([table, columns]: [string, string]): Promise<unknown> =>
      bench.query(`INSERT INTO ${table} (program_key, user_id, ${columns})
        SELECT program_key, CAST(CAST(user_id AS UNSIGNED) + ${first} AS CHAR), ${columns} FROM ${table}
        WHERE ${own} ${table === 'member' ? '' : 'AND month = 202701'} AND ${originals}`);
    await Promise.all(Object.entries(tables).map(copy));
  }
  await bench.query(`UPDATE board_count SET members = ${total} WHERE ${own}`);
}

async function bytesUnderUuids(bench: Bench, bucketPattern: string): Promise<number> {
  const [keys, before] = [await bench.redis.keys(bucketPattern), await bench.redisBytes()];
  const copies = keys.map((key) => key.replace('daymark', 'uuidids'));
  for (const part of chunks([...keys.entries()], 200)) {
    await Promise.all(part.map(([index, key]) => bench.redis.eval(COPY_UNDER_UUIDS, 2, key, copies[index] ?? '')));
  }
  const bytes = (await bench.redisBytes()) - before;
  for (const part of chunks(copies, 1000)) await bench.redis.del(part);
  return bytes;
}

export async function measureScale(bench: Bench): Promise<void> {
  const { rounds, members, scaleMembers } = bench.options;
  await bench.createProgram('small', MONTH_END, { timeZone: ZONE });
  await bench.daymark.checkInAll('small', 0, members, idOf);
  await bench.daymark.setClock('small', NEXT_DAY);

  const before = await bench.redisBytes();
  await bench.createProgram('large', MONTH_END, { timeZone: ZONE });
  const originals = Math.min(members, ROWS_PER_COPY);
  await bench.daymark.checkInAll('large', 0, originals, idOf);
  await multiply(bench, 'large', originals, scaleMembers);
  await bench.daymark.setClock('large', NEXT_DAY);
  const [small, large] = [new Crowd(members), new Crowd(scaleMembers)];
  await measureJob(bench, 'Rebuild', large, () => bench.daymark.runJob('large', 'rebuild'), refilling(bench));
  await bench.daymark.settle();
  report(`Redis bytes a member, at ${scaleMembers}`, ((await bench.redisBytes()) - before) / scaleMembers);

  await bench.load('small', small);
  const rates = await inRounds(rounds, {
    small: async () => (await bench.load('small', small)).perSecond,
    large: async () => (await bench.load('large', large)).perSecond,
  });
  report(`Check-ins a second at ${scaleMembers} members`, rates.large);
  report(`Check-ins at ${scaleMembers} members / at ${members}`, rates.large / rates.small, { atLeast: 0.9 });

  report(
    `p99 ms at ${CHECK_INS_BESIDE_A_JOB} a second, with no job`,
    (await bench.load('large', large, { perSecond: CHECK_INS_BESIDE_A_JOB })).p99Ms,
  );
  await bench.daymark.setClock('large', MONTH_CLOSED);
  await measureJob(bench, 'Month end', large, () => monthArchived(bench));
  report('Redis bytes a member in the hashes, under UUIDs', (await bytesUnderUuids(bench, '*:p3:*:m*')) / scaleMembers);
}

/** Until the rebuild has begun its new epochs, Redis would take the copied members for new ones. */
async function refilling({ daymark }: Bench): Promise<void> {
  for (let progress = 0; progress <= REBUILD_CHECKED;) {
    await sleep(1000);
    progress =
      (await daymark.call<{ items: { progress: number }[] }>('GET', '/programs/large/jobs')).items[0]?.progress ?? 0;
  }
}

async function monthArchived(bench: Bench): Promise<void> {
  while ((await bench.query("SELECT 1 FROM program WHERE id = 'large' AND archived_through = 202701")).length === 0)
    await sleep(1000);
}

async function measureJob(
  bench: Bench,
  name: string,
  crowd: Crowd,
  job: () => Promise<void>,
  begun?: Promise<void>,
): Promise<void> {
  await bench.redis.config('SET', 'slowlog-log-slower-than', SLOW_MICROSECONDS);
  await bench.redis.slowlog('RESET');
  const startedAt = performance.now();
  const run = { seconds: 0 };
  const finished = job().finally(() => (run.seconds = (performance.now() - startedAt) / 1000));

  const latencies: number[] = [];
  const megabytes: number[] = [];
  await begun;
  while (run.seconds === 0) {
    latencies.push((await bench.start('large', crowd, { perSecond: CHECK_INS_BESIDE_A_JOB })).p99Ms);
    megabytes.push((await bench.daymark.metric('process_resident_memory_bytes')) / 2 ** 20);
  }
  await finished;
  const slow = (await bench.redis.slowlog('GET', 128)) as [number, number, number, string[]][];
  for (const [, , microseconds, words] of slow.slice(0, 5))
    console.error(`  ${microseconds} µs: ${words.slice(0, 4).join(' ')}`);
  const half = Math.ceil(megabytes.length / 2);
  report(`${name}: seconds`, run.seconds);
  report(`${name}: p99 ms of check-ins beside it`, median(latencies));
  report(`${name}: most MB resident in its first half`, Math.max(...megabytes.slice(0, half)));
  report(`${name}: most MB resident in its second half`, Math.max(...megabytes.slice(-half)));
  report(`${name}: Redis commands over 10 ms`, slow.length, { atMost: 0 });
  if (slow.length > 0)
    report(`${name}: ms of the slowest`, Math.max(...slow.map(([, , microseconds]) => microseconds)) / 1000);
}
