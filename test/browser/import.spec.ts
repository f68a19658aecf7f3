import { readFileSync } from 'node:fs';
import { useService } from '../support/deployment';
import { press, shows, signIn, submitDialog, useBrowser } from './browser';

const service = useService();
const open = useBrowser();
const sandbox = () => service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
const visit = async (program, path, { key = undefined, ...options } = {}) =>
  signIn(await open(`${service.api.url}/console/#/${program.id}/${path}`, options), key);
const panel = (page, name) => page.getByRole('region', { name, exact: true });

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await file.path(), 'utf8');
}

test('a file is rehearsed, imported and exported, and a job shows its result', async () => {
  const program = await sandbox();
  const page = await visit(program, 'import');
  const importing = panel(page, 'Import');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'old.csv', mimeType: 'text/csv', buffer: Buffer.from('uid;date\nann;01/02/2026\n') });
  await press(page, 'Dry run');
  await shows(importing.getByRole('alert'), 'line 2');
  await page.getByLabel('Date order').selectOption('DD/MM/YYYY');
  await press(page, 'Dry run');
  await shows(importing, /New: 1.+Nothing was stored/);
  expect((await program.user('ann').get()).totalDays).toBe(0);
  await press(page, 'Import');
  await shows(importing, /Import\w+ \d+, \d+.+New: 1.+Done$/);
  expect(await downloaded(page, 'Download')).toContain('ann,2026-02-01,checked');

  await page.getByRole('link', { name: 'Jobs' }).click();
  await submitDialog(page, 'Verify');
  await shows(panel(page, 'Latest jobs'), 'Members: 1 · Mismatches: 0');
});
