import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { within } from '@daymark/common';
import { WorkerThread } from '@daymark/tasks';
import { until } from '../support/api';
import { Deployment } from '../support/deployment';
import { journalsEmptied } from '../support/own-stores';

const BULK_THREAD = availableParallelism() > 1 ? 'worker' : 'main';

let deployment: Deployment;
let replica;
beforeAll(async () => {
  deployment = await Deployment.create();
  replica = await deployment.spawn();
});
afterAll(() => deployment.stop());

const metric = async (name) =>
  Number((await replica.api.ok('GET', '/metrics')).match(new RegExp(`^${name} (\\S+)$`, 'm'))?.[1]);

test('a real process stores check-ins in MySQL although no request waits for that', async () => {
  await replica.api.program('daily').checkInAll(['ann', 'bob']);
  await until(async () => expect(await deployment.value('SELECT COUNT(*) FROM user_sign')).toBe(2));
});

test("a job and the outbox go by a sandbox's clock as it was set a moment before", async () => {
  const program = await replica.api.createProgram({ clock: '2026-01-31T12:00:00Z' });
  for (const [day, through] of [
    ['2026-02-02', '2026-01'],
    ['2026-03-02', '2026-02'],
    ['2026-04-02', '2026-03'],
  ]) {
    await program.setClock(day);
    await program.user('cat').checkIn();
    expect((await program.runJob('archive')).through).toBe(through);
    const changedAt = await deployment.value("SELECT changed_at FROM member WHERE user_id = 'cat'");
    expect(changedAt).toBe(Date.parse(`${day}T12:00:00Z`) / 60_000);
  }
});

test("the metrics have the worker's figures, and the start time", async () => {
  await until(async () => expect(await metric('verify_mismatches{program="daily"}')).toBe(0));
  const age = Date.now() / 1000 - (await metric('process_start_time_seconds'));
  expect(age).toBeGreaterThan(-1);
  expect(age).toBeLessThan(3600);
});

(process.platform === 'linux' ? test : test.skip)('the metrics count the process once', async () => {
  const residentKb = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${replica.child.pid}/status`, 'utf8'))[1]);
  expect(Math.round((await metric('process_resident_memory_bytes')) / 1024 / residentKb)).toBe(1);
});

test("the status counts another replica's changes in the backlog", async () => {
  const other = await deployment.start();
  await journalsEmptied(replica);
  const release = await deployment.holdLock('SELECT * FROM redis_partition FOR UPDATE');
  try {
    await other.api.program('daily').checkInAll(['dan', 'eve']);
    await until(async () => expect((await replica.api.program('daily').get('/status')).outbox.backlog).toBe(2), 5000);
  } finally {
    await release();
    await other.stop();
  }
});

test('the status and the metrics show the tasks of both threads, and a failure until it ends', async () => {
  const tasks = async (api = replica.api) => (await api.program('daily').get('/status')).tasks;
  const purge = async (api?) => (await tasks(api)).find(({ name }) => name === 'purge-imports');
  await until(async () => expect((await tasks()).filter(({ lastRunAt }) => lastRunAt === null)).toEqual([]));
  const threadsOf = async (task) => (await tasks()).filter(({ name }) => name === task).map(({ thread }) => thread);
  expect(await threadsOf('tend-journal')).toEqual(['main']);
  expect(await threadsOf('refresh-programs')).toEqual([...new Set(['main', BULK_THREAD])]);
  expect(await purge()).toMatchObject({ thread: BULK_THREAD, schedule: 'every 2000 ms', lastError: null });

  const labels = `{task="purge-imports",thread="${BULK_THREAD}"}`;
  await deployment.query('RENAME TABLE import_file TO hidden');
  await until(async () => expect(await metric(`task_failing${labels}`)).toBe(1));
  await deployment.query('RENAME TABLE hidden TO import_file');
  await until(async () => expect(await metric(`task_failing${labels}`)).toBe(0));
  const { isFailing, lastError } = await purge();
  expect([isFailing, lastError.detail]).toEqual([false, expect.stringContaining('import_file')]);
  expect(await metric(`task_last_error_timestamp_seconds${labels}`)).toBe(Date.parse(lastError.at) / 1000);

  const { key } = await replica.api.ok('POST', '/v1/keys', { name: 'app' });
  expect((await purge(replica.api.as(key))).lastError).toEqual({ at: lastError.at, detail: null });
});

test('an export comes whole from the worker, and one that is given up holds nothing back', async () => {
  const program = await replica.api.createProgram();
  const userIds = Array.from({ length: 450 }, (_, index) => `user-${index}`);
  await program.checkInAll(userIds);
  const rows = (await program.get('/export?contents=balances')).trim().split('\n').slice(1);
  expect(rows.map((row) => row.split(',')[0]).sort()).toEqual(userIds.sort());

  const headers = { authorization: `Bearer ${replica.api.key}` };
  const [response] = await once(get(`${replica.api.url}${program.path}/export`, { headers, agent: false }), 'response');
  expect(response.statusCode).toBe(200);
  // The next test's shutdown would wait for an export that went on.
  response.destroy();
});

test('both threads end in order', async () => {
  expect(await replica.kill('SIGTERM')).toBe(0);
});

test('a scrape does not wait for a thread that has ended', async () => {
  const script = join(replica.dataDir, 'empty.js');
  writeFileSync(script, '');
  const thread = new WorkerThread(script);
  await thread.ended;
  const read = thread.onEach('read', () => ['own']);
  expect(await within(2000, read(), () => new Error('No answer'))).toEqual(['own']);
});

test('after a restart, timed events wait for the check-ins in the journal', async () => {
  const first = await deployment.spawn();
  const { id } = await first.api.createProgram({ clock: '2026-03-02T12:00:00Z' });
  await first.api.program(id).checkInAll(['ann', 'bob']);
  await first.kill('SIGTERM');

  // Ann's check-in of the next day is the last of many that were queued, and that day is over.
  const key = await deployment.value('SELECT `key` FROM program WHERE id = ?', [id]);
  const installation = await deployment.value('SELECT name FROM installation');
  const now = Date.parse('2026-03-03T12:00:00Z');
  for (const [index, userId] of [...Array.from({ length: 50 }, (_, i) => `user-${i}`), 'ann'].entries()) {
    const line = JSON.stringify([key, userId, now, 'admin', Date.now() - now, null, null, {}]);
    writeFileSync(join(first.dataDir, 'journal', `v1-${installation}-${100 + index}.jsonl`), `${line}\n`);
  }
  await deployment.query('UPDATE program SET clock = ?, version = version + 1 WHERE id = ?', [now + 86_400_000, id]);

  const second = await deployment.spawn({ dataDir: first.dataDir });
  await journalsEmptied(second);
  const broken = await until(async () => {
    const { items } = await second.api.program(id).get('/events?limit=1000');
    const userIds = items.filter(({ type }) => type === 'streak.broken').map(({ userId }) => userId);
    expect(userIds).toContain('bob');
    return userIds;
  });
  expect(broken).toEqual(['bob']);
});
