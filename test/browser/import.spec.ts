import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { useService } from '../support/deployment';
import { downloaded, loseAnswers, panel, press, shows, signIn, useBrowser } from './browser';

const service = useService();
const open = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'daymark-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function visit(options = {}) {
  const program = await service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
  return { program, page: await signIn(await open(`${service.api.url}/console/#/${program.id}/import`, options)) };
}

test('a file is mended and chosen again, shown as it is read, and only then stored', async () => {
  const { program, page } = await visit();
  const [importing, chooser, file] = [panel(page, 'Import'), page.locator('input[type=file]'), join(folder, 'old.csv')];
  writeFileSync(file, 'uid,date,city\nann,soon,Oslo\n,2026-02-02,Oslo\n');
  utimesSync(file, 1e9, 1e9);
  await chooser.setInputFiles(file);
  await shows(importing, /2 rows are at fault.+Line 2: “soon” in “date”.+Line 3: The user id is missing.+ignoredcity/);
  expect(await page.getByRole('button', { name: 'Import', exact: true }).isDisabled()).toBe(true);

  writeFileSync(file, 'uid,date,city\nann,01/02/2026,Oslo\n');
  await press(page, 'Check again');
  await shows(importing, 'The file has changed since you chose it');
  await chooser.setInputFiles(file);
  await shows(importing, 'Choose a “Date order”');
  await page.getByLabel('Date order').selectOption('DD/MM/YYYY');
  await press(page, 'Check again');
  await shows(
    importing,
    /Nothing is stored yet.+New days: 1.+Check-ins, one a row.+uid → user.+2annFeb 1, 2026 · checked in/,
  );
  expect((await program.user('ann').get()).totalDays).toBe(0);

  const answerAgain = await loseAnswers(page, '**/imports?*');
  await press(page, 'Import');
  await shows(importing, 'may have begun');
  await answerAgain();
  await press(page, 'Import');
  await shows(importing, 'ImportedRows: 1');
  expect((await program.user('ann').get()).totalDays).toBe(1);
  expect(await downloaded(page, 'Download')).toContain('ann,2026-02-01,checked');
});

test("in Chinese, a remedy names the form's fields", async () => {
  const { page } = await visit({ locale: 'zh-CN', viewport: { width: 360, height: 640 } });
  const importing = panel(page, '导入');
  const buffer = Buffer.from('用户ID,签到日期,状态\n张三,2026-02-01,2\n李四,2026-02-01,0\n');
  await page.locator('input[type=file]').setInputFiles({ name: '旧.csv', mimeType: 'text/csv', buffer });
  await shows(importing, '请填写“状态列”和“状态值含义”');
  await page.getByLabel('状态值含义').fill('2');
  await press(page, '重新检查');
  await shows(importing, '请按 1:checked');
  await page.getByLabel('状态值含义').fill('2：made_up，0：missed');
  await press(page, '重新检查');
  await shows(importing, /张三2026年2月1日 · 补签.+跳过：未签到/);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
});
