import { once } from 'node:events';
import { request } from 'node:http';
import { ADMIN_KEY, until } from '../support/api';
import { Deployment } from '../support/deployment';
import { createDatabase } from '../support/stores';

let deployment: Deployment;
beforeEach(async () => (deployment = await Deployment.create()));
afterEach(() => deployment.stop());

test('probes and metrics need no key, and the log has a line only for a check-in that is refused', async () => {
  const { api, output } = await deployment.spawn();
  const anyone = api.as(null);
  const user = api.program('daily').user('private-id');
  await user.checkIn();
  await user.checkIn();
  await user.checkIn({ at: '2001-01-01T00:00:00Z' });

  expect(await anyone.ok('GET', '/health/live')).toEqual({ status: 'ok' });
  expect(await anyone.ok('GET', '/health/ready')).toMatchObject({
    status: 'ok',
    details: { checkIns: { redis: 'up', mysql: 'up' } },
  });
  const metrics = await anyone.ok('GET', '/metrics');
  for (const result of ['checked_in', 'already_checked_in', 'refused'])
    expect(metrics).toContain(`sign_operation_total{result="${result}"} 1`);
  for (const line of [
    'sign_failed_total 0',
    'sign_duration_seconds_count 3',
    '\noutbox_lag_seconds ',
    '\narchive_last_success_timestamp_seconds ',
  ]) {
    expect(metrics).toContain(line);
  }
  expect(metrics).not.toContain('private-id');
  expect(
    output()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).message),
  ).toEqual([`Listening on ${api.url}`, expect.stringMatching(/:userId\/check-ins got 422 too_late$/)]);
});

test('a shutdown answers the request in flight, and stores it in MySQL', async () => {
  const { api, kill, output } = await deployment.spawn();
  const headers = { authorization: `Bearer ${ADMIN_KEY}`, expect: '100-continue', 'content-length': 2 };
  const inFlight = request(`${api.url}/v1/programs/daily/users/a/check-ins`, { method: 'POST', headers });
  await once(inFlight, 'continue');
  const exited = kill('SIGTERM');
  await until(() => expect(fetch(`${api.url}/health/live`)).rejects.toThrow());
  const [response] = await once(inFlight.end('{}'), 'response');

  expect(response.resume().statusCode).toBe(201);
  expect(await exited).toBe(0);
  expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign')).toBe(1);
  expect(output()).not.toMatch(/"level":"(warn|error)"/);
});

test.each([
  [{ PORT: 'http' }, /PORT is .+http.+, but must be a whole number/],
  [{ DAYMARK_TIME_ZONE: 'Beijing' }, /DAYMARK_TIME_ZONE is .+Beijing.+, but must be an IANA time zone/],
  [{ DAYMARK_ADMIN_KEY: 'hunter2'.padEnd(31, '!') }, /DAYMARK_ADMIN_KEY must have at least 32 characters/],
  [{ DATABASE_URL: 'postgres://me:hunter2@localhost/db' }, /DATABASE_URL must look like mysql:/],
])('the start fails on %j, and names the value unless it is secret', async (env, message) => {
  const error = await deployment.spawn({ env }).catch((failure) => failure);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('hunter2');
});

test("a second database cannot take over another's Redis keys", async () => {
  const { api } = await deployment.start();
  await api.program('daily').user('a').checkIn();
  await expect(deployment.spawn({ env: { DATABASE_URL: await createDatabase() } })).rejects.toThrow(
    /belong to another MySQL database/,
  );
  expect((await api.program('daily').user('a').checkIn()).status).toBe(200);
});
