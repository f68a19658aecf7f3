import { readFileSync } from 'node:fs';
import { until } from './support/api';
import { Deployment } from './support/deployment';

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

test("the metrics have the chores' figures, and the start time", async () => {
  await until(async () => expect(await metric('verify_mismatches{program="daily"}')).toBe(0));
  const age = Date.now() / 1000 - (await metric('process_start_time_seconds'));
  expect(age).toBeGreaterThan(-1);
  expect(age).toBeLessThan(3600);
});

(process.platform === 'linux' ? test : test.skip)('the metrics count the process once', async () => {
  const residentKb = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${replica.child.pid}/status`, 'utf8'))[1]);
  expect(Math.round((await metric('process_resident_memory_bytes')) / 1024 / residentKb)).toBe(1);
});

test('both threads end in order', async () => {
  expect(await replica.kill('SIGTERM')).toBe(0);
});
