import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_KEY } from '../support/api';
import { damageable } from '../support/damage';
import { useService } from '../support/deployment';

const DAYMARK = join(__dirname, '../../apps/cli/daymark.js');
const service = useService();

function daymark(args: string[], env = {}) {
  const defaults = { DAYMARK_URL: service.api.url, DAYMARK_ADMIN_KEY: ADMIN_KEY, DAYMARK_DATA_DIR: service.dataDir };
  return new Promise((resolve) =>
    execFile(process.execPath, [DAYMARK, ...args], { env: { ...defaults, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const failure = (text) => ({ status: 1, stdout: '', stderr: expect.stringContaining(text) });

test('verify exits with 3 until repair has run', async () => {
  const { program, sql } = await damageable(service);
  const on = ['--program', program.id];
  await program.checkInAll(['alice', 'bob']);
  await sql("DELETE FROM user_sign WHERE MINE AND user_id = 'alice'");
  expect(await daymark(['verify', ...on, '--month', '2026-01'])).toEqual({
    status: 3,
    stdout: '"alice": days_differ on 2026-01-01\nFound 1 mismatch among 2 members.\n',
    stderr: expect.stringContaining('verify 100%'),
  });
  expect(await daymark(['repair', ...on])).toMatchObject({ status: 0, stdout: expect.stringContaining('Repaired 1') });
  const { status, stdout } = await daymark(['verify', ...on, '--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { state: 'done', result: { mismatches: 0 } }]);

  await sql("UPDATE member SET record = 'garbage' WHERE MINE");
  expect(await daymark(['rebuild', ...on])).toEqual(failure('Run a repair first'));
});

test('finds the service by HOST and PORT, and the key in the data folder', async () => {
  const { hostname: HOST, port: PORT } = new URL(service.api.url);
  const env = { HOST, PORT, DAYMARK_URL: '', DAYMARK_ADMIN_KEY: '' };
  expect(await daymark(['rebuild'], env)).toEqual(failure('Cannot read the admin key'));
  writeFileSync(join(service.dataDir, 'admin-key'), `${ADMIN_KEY}\n`);
  expect(await daymark(['rebuild'], env)).toMatchObject({ status: 0, stdout: 'Rebuilt 0 members from MySQL.\n' });
  expect(await daymark(['archive', '--url', `${service.api.url}/`], { DAYMARK_URL: 'unused' })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Archived through'),
  });
});

test('says what is wrong', async () => {
  expect(await daymark(['verify', '--program', 'nope'])).toEqual(failure('There is no program "nope"'));
  expect(await daymark(['verify', '--month', 'May'])).toEqual(failure('month: '));
  expect(await daymark(['verify', '--url', 'daymark'])).toEqual(failure('--url must look like'));
  expect(await daymark(['verify', 'daily'])).toEqual(failure('too many arguments'));
  expect(await daymark(['verify'], { DAYMARK_ADMIN_KEY: 'another-key-0123456789-0123456789' })).toEqual(
    failure('does not take the key in DAYMARK_ADMIN_KEY'),
  );
  const stopped = await service.deployment.start();
  await stopped.stop();
  expect(await daymark(['verify', '--url', stopped.api.url])).toEqual(failure('Cannot reach Daymark at'));
});

test('demo fills a sandbox, and replaces nothing unasked', async () => {
  const demo = (...args) => daymark(['demo', '--days', '12', '--members', '40', ...args]);
  const { checkIns } = JSON.parse((await demo('--json')).stdout);
  const program = service.api.program('demo');
  const { today } = await program.get('/status');
  const { items } = await program.get(
    `/stats/daily?from=${new Date(Date.parse(today) - 11 * 86_400_000).toISOString().slice(0, 10)}&to=${today}`,
  );
  expect(checkIns).toBeGreaterThan(100);
  expect(items.reduce((sum, { members }) => sum + members, 0)).toBeGreaterThanOrEqual(checkIns);
  const kindsOf = async (userId) => (await program.user(userId).ledger()).map(({ kind }) => kind);
  expect(await kindsOf('ada')).toContain('refund');
  expect(await kindsOf('bo')).toContain('merge');
  expect(await program.user('script-77').get()).toMatchObject({ blocked: true, totalDays: 12, expiring: {} });
  expect((await program.get('/revisions')).items).toHaveLength(3);
  expect((await program.get('/excuses')).items).toHaveLength(1);

  expect(await demo()).toEqual(failure('Add --replace'));
  expect(await demo('--program', 'daily', '--replace')).toEqual(failure('is a real program'));
  expect(await demo('--days', '0', '--replace')).toEqual(failure('--days must be'));
  expect((await demo('--replace')).stdout).toContain(`Made ${checkIns} check-ins`);
});
