// Upgrades a database under running replicas of a release, and checks that they can do no harm:
//
//   node test/upgrade/recorder/beside-release.mjs <built checkout of the release> <Redis URL> <MySQL URL>
//
// This checkout must be built too. The URL's database is made, and must not exist.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY, Replica } from './replica.mjs';

const [release, redisUrl, mysqlUrl] = process.argv.slice(2);
assert(mysqlUrl, 'Name a built checkout, a Redis URL and a MySQL URL.');
const today = join(import.meta.dirname, '../../..');
const env = { REDIS_URL: redisUrl, DATABASE_URL: mysqlUrl, DAYMARK_NAMESPACE: `beside-${Date.now()}` };
const DAILY = '/v1/programs/daily';
const launched = [];

async function until(condition) {
  for (const deadline = Date.now() + 300_000; !(await condition()); await sleep(100)) assert(Date.now() < deadline);
}

/** `daymark serve` of a checkout, on a replica's data folder. */
function serve(checkout, replica) {
  const child = spawn(process.execPath, [join(checkout, 'apps/cli/daymark.js'), 'serve', '--json'], {
    env: { ...process.env, ...replica.env },
  });
  const run = { child, output: '', ended: once(child, 'close') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (run.output += text));
  run.says = async (pattern) => {
    await until(() => pattern.test(run.output) || child.exitCode !== null);
    assert.match(run.output, pattern);
    return pattern.exec(run.output)[1];
  };
  run.listens = async () => (replica.url = await run.says(/\{"url":"(.*?)"/));
  run.stop = () => (child.kill(), run.ended);
  launched.push(run);
  return run;
}

async function statusOf({ url }, method, path, body) {
  const headers = { authorization: `Bearer ${ADMIN_KEY}`, 'idempotency-key': 'one' };
  return (await fetch(url + DAILY + path, { method, headers, body: JSON.stringify(body) })).status;
}

const acknowledged = [];
async function checkIn(replica, name) {
  for (let number = 0; number < 20; number++) {
    if ((await statusOf(replica, 'POST', `/users/${name}-${number}/check-ins`)) < 300)
      acknowledged.push(`${name}-${number}`);
  }
}

const [running, frozen, upgraded] = [0, 1, 2].map(() => new Replica(release, env));
try {
  const first = serve(release, running);
  await first.listens();
  await frozen.start();
  await checkIn(running, 'before');
  await checkIn(frozen, 'frozen');
  await frozen.settle();
  frozen.child.kill('SIGSTOP');

  const successor = serve(today, upgraded);
  await successor.says(/Stop every replica of the earlier version/);
  await checkIn(running, 'waiting');
  assert.equal(acknowledged.length, 60);
  assert.doesNotMatch(successor.output, /Migrating/);
  console.log('The upgrade waits, and the old replica serves meanwhile.');

  await first.stop();
  await successor.says(/Migrating/);
  await sleep(1000);
  frozen.child.kill('SIGCONT');
  await checkIn(frozen, 'during');
  await successor.listens();
  await checkIn(upgraded, 'new');
  const count = acknowledged.length;
  await checkIn(frozen, 'after');
  assert.equal(acknowledged.length, count);
  for (const request of [
    ['GET', '/users/new-0'],
    ['GET', '/users/new-0/ledger'],
    ['GET', '/events'],
    ['POST', '/users/new-0/points', { amount: 5, reason: 'Goodwill' }],
    ['DELETE', '/users/new-0'],
    ['POST', '/jobs', { kind: 'repair' }],
    ['PUT', '', { timeZone: 'UTC' }],
  ]) {
    assert((await statusOf(frozen, ...request)) >= 500, `The old replica took ${request.join(' ')}`);
  }
  console.log('An old replica that was frozen is shut out.');

  const late = serve(release, running);
  await until(() => late.child.exitCode !== null);
  assert.equal(late.child.exitCode, 1);
  console.log('An old replica does not start.');

  await frozen.kill();
  await serve(today, frozen).listens();
  await frozen.settle();
  for (const userId of acknowledged)
    assert.equal((await upgraded.call('GET', `${DAILY}/users/${userId}`)).totalDays, 1);
  const job = await upgraded.call('POST', `${DAILY}/jobs`, { kind: 'verify' });
  await upgraded.finish(DAILY, job);
  assert.equal((await upgraded.call('GET', `${DAILY}/jobs/${job.id}`)).result.mismatches, 0);
  const { closing } = await upgraded.call('GET', `${DAILY}/stats/points`);
  assert.equal(closing, acknowledged.length * (await upgraded.call('GET', `${DAILY}/users/new-0`)).points);
  console.log(`All ${acknowledged.length} acknowledged check-ins count, the report has them, and verify is clean.`);
} finally {
  await Promise.all(launched.map((run) => run.stop()));
  await Promise.all([running, frozen, upgraded].map((replica) => replica.discard()));
}
