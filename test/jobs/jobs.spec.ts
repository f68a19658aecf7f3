import { JobPurger } from '@daymark/jobs';
import { RedisSnapshotRepository } from '../../libs/member-store/src/audit/redis-snapshot.repository';
import { until } from '../support/api';
import { damageable, users } from '../support/damage';
import { Deployment, TestClock } from '../support/deployment';

let deployment: Deployment;
beforeEach(async () => (deployment = await Deployment.create()));
afterEach(() => deployment.stop());

/** Waits until the program has this many nightly jobs, all done, and returns their results, newest first. */
const nightlyResults = (program, count) =>
  until(async () => {
    const jobs = (await program.get('/jobs')).items.filter(({ nightly }) => nightly);
    expect(jobs).toMatchObject(Array(count).fill({ kind: 'verify', state: 'done' }));
    return jobs.map(({ result }) => result);
  });

const gaugeOn = async ({ api }) => (await api.ok('GET', '/metrics')).match(/^verify_mismatches.*/gm);

test('two replicas verify each night once, catch up after a gap, and show what was found', async () => {
  const clock = new TestClock('2026-03-10T12:00:00Z');
  const replicas = [await deployment.start({ clock }), await deployment.start({ clock })];
  const daily = replicas[0].api.program('daily');
  await daily.checkInAll(users(50));
  await until(async () => expect(await deployment.value('SELECT COUNT(*) FROM verification')).toBe(1));
  const scans = replicas.map(({ app }) => jest.spyOn(app.get(RedisSnapshotRepository), 'scan'));

  clock.set('2026-03-11T02:00:00Z');
  expect(await nightlyResults(daily, 1)).toMatchObject([
    { from: '2026-03-10', to: '2026-03-10', members: 50, mismatches: 0 },
  ]);
  for (const scan of scans) expect(scan).not.toHaveBeenCalled();

  await daily.checkInAll(users(10));
  await until(async () => expect(await deployment.value('SELECT SUM(sign_days) FROM user_sign')).toBe(60));
  await deployment.query("UPDATE user_sign SET sign_record = 1 << 9, sign_days = 1 WHERE user_id = 'user-1'");
  await deployment.query("UPDATE user_sign SET sign_record = 3 << 9, sign_days = 2 WHERE user_id = 'user-20'");
  clock.set('2026-03-14T09:00:00Z');
  const [latest] = await nightlyResults(daily, 2);
  expect(latest).toMatchObject({ from: '2026-03-11', to: '2026-03-13', mismatches: 2 });
  expect(latest.findings).toMatchObject(['user-20', 'user-1'].map((userId) => ({ userId, days: ['2026-03-11'] })));
  await until(async () => expect(await gaugeOn(replicas[1])).toEqual(['verify_mismatches{program="daily"} 2']));
  const logs = replicas.flatMap((replica) => replica.logs).join();
  expect(logs).toContain('Found 2 mismatches in "daily"');
  expect(logs).not.toContain('user-');

  await daily.runJob('repair');
  await until(async () => expect(await gaugeOn(replicas[1])).toEqual(['verify_mismatches{program="daily"} 0']));
});

test('a sandbox is verified once when its clock comes to rest, and has no gauge', async () => {
  const replica = await deployment.start();
  const { program, deleteValue } = await damageable({ ...replica, deployment });
  await program.checkInDaily(['a', 'b'], '2026-01-01', '2026-01-10');
  await deleteValue('a');
  await program.setClock('2026-02-05');
  expect(await nightlyResults(program, 1)).toMatchObject([
    { from: '2026-01-05', to: '2026-02-04', findings: [{ userId: 'a', faults: ['record_missing'] }] },
  ]);
  expect(await gaugeOn(replica)).toEqual(['verify_mismatches{program="daily"} 0']);
});

test('jobs are listed newest first, and old ones are purged', async () => {
  const { api, app } = await deployment.start();
  const program = await api.createProgram();
  for (const kind of ['archive', 'rebuild', 'verify']) await program.runJob(kind);
  const first = await program.get('/jobs?limit=2');
  expect(first.items).toMatchObject([{ kind: 'verify', nightly: false }, { kind: 'rebuild' }]);
  expect(await program.get(`/jobs?limit=2&cursor=${first.next}`)).toMatchObject({
    items: [{ kind: 'archive' }],
    next: null,
  });
  expect((await api.program('daily').get('/jobs')).items).toEqual([]);

  await deployment.query("UPDATE job SET created_at = created_at - 31 * 86400000 WHERE kind = 'rebuild'");
  await app.get(JobPurger).purge(new AbortController().signal);
  expect((await program.get('/jobs')).items).toMatchObject([{ kind: 'verify' }, { kind: 'archive' }]);
});

test('a bad request for a job names its field', async () => {
  const { api } = await deployment.start();
  for (const [body, field] of [
    [{ kind: 'polish' }, 'kind'],
    [{ kind: 'verify', month: '2026-13' }, 'month'],
    [{ kind: 'rebuild', month: '2026-01' }, 'month'],
    [{ kind: 'verify', nightly: { from: 0, to: 1 } }, 'nightly'],
  ]) {
    expect((await api.send('POST', '/v1/programs/daily/jobs', body)).body).toMatchObject({ errors: [{ field }] });
  }
});
