import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_KEY } from '../support/api';
import { useService } from '../support/deployment';

const DAYMARK = join(__dirname, '../../apps/cli/daymark.js');
const service = useService();

function settings(verb, { id }, args: string[], input = '') {
  const env = { DAYMARK_URL: service.api.url, DAYMARK_ADMIN_KEY: ADMIN_KEY };
  return new Promise<{ status; stdout; stderr }>((resolve) => {
    const command = [DAYMARK, 'settings', verb, '--program', id, ...args];
    const child = execFile(process.execPath, command, { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.end(input);
  });
}

test('rules move from a sandbox to production, unless production has changed since the diff', async () => {
  const sandbox = await service.api.createProgram({ clock: '2027-03-01T00:00:00Z', makeUp: { price: 30 } });
  const live = await service.api.createProgram();
  const file = join(service.dataDir, 'rules.json');
  await settings('pull', sandbox, [file]);
  const { id, clock, ...rules } = await sandbox.get('');
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(rules);

  const diff = await settings('diff', live, [file]);
  expect(diff).toMatchObject({ status: 3, stdout: 'makeUp.price: 10 -> 30\n' });
  await service.api.ok('PATCH', live.path, { lateDays: 1 });
  const stale = await settings('push', live, [file, '--if-match', /'(.+)'/.exec(diff.stderr)[1]]);
  expect(stale).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('have changed') });

  expect(await settings('push', live, [file])).toMatchObject({
    status: 0,
    stdout: 'lateDays: 1 -> 7\nmakeUp.price: 10 -> 30\n',
  });
  expect(await live.get('')).toEqual({ ...rules, id: live.id, clock: null });
  expect(await settings('diff', live, [file])).toMatchObject({ status: 0, stdout: '' });
});

test("a push leaves out a file's id and clock, and names what is wrong with a file", async () => {
  const fresh = service.api.program('fresh');
  const piped = JSON.stringify({ id: 'sandbox', clock: '2027-03-01T00:00:00Z', timeZone: 'Asia/Tokyo' });
  expect(await settings('push', fresh, ['-'], piped)).toMatchObject({ status: 0, stderr: 'Created "fresh".\n' });
  expect(await fresh.get('')).toMatchObject({ timeZone: 'Asia/Tokyo', clock: null });

  const file = join(service.dataDir, 'bad.json');
  for (const [contents, cause] of [
    ['[]', 'no JSON object'],
    ['{"timeZone": "UTC", "lateDay": 1}', 'lateDay'],
  ]) {
    writeFileSync(file, contents);
    expect(await settings('push', fresh, [file])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  }
});
