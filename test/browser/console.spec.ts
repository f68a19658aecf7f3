import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { until } from '../support/api';
import { useService } from '../support/deployment';
import { figure, HOSTILE_ID, HOSTILE_TEXT, press, shows, signIn, submitDialog, useBrowser } from './browser';

const service = useService({ env: { DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1' } });
const open = useBrowser();
const sandbox = () => service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
const visit = async (program, path, { key = undefined, ...options } = {}) =>
  signIn(await open(`${service.api.url}/console/#/${program.id}/${path}`, options), key);

test("a webhook's secret shows once, and its deliveries tell what went wrong", async () => {
  const program = await sandbox();
  const page = await visit(program, 'webhooks');
  const url = `${service.api.url}/nowhere`;
  await shows((await submitDialog(page, 'Add webhook', { URL: url })).locator('code'), /^whsec_/);
  await press(page, 'Done');
  await program.user(HOSTILE_ID).checkIn();
  await shows(panel(page, url), `check_in · ${HOSTILE_ID}`);
  await shows(panel(page, url), 'HTTP 404');
  await submitDialog(page, 'Remove');
  await page.getByText('No webhooks yet.').waitFor();
});

test('a support key sees only its programs and actions, until it is revoked', async () => {
  const program = await sandbox();
  const { id, key } = await service.api.ok('POST', '/v1/keys', {
    name: 'desk',
    access: 'support',
    programs: [program.id],
  });
  const page = await visit(program, 'members/ann', { key });
  await page.getByRole('button', { name: 'Excuse days' }).waitFor();
  expect(await page.getByRole('button', { name: /Grant|Erase|Next day|New program/ }).count()).toBe(0);
  expect(await page.getByRole('link').allTextContents()).toEqual(['Overview', 'Members', 'API reference']);
  expect(await page.getByRole('option').allTextContents()).toEqual([program.id]);

  await service.api.ok('DELETE', `/v1/keys/${id}`);
  await signIn(page, key);
  await shows(page.getByRole('alert'), 'not valid');
});

test('every page fits a phone, in Chinese and in the dark', async () => {
  const program = await sandbox();
  const longId = 'x'.repeat(128);
  await program.checkInAll([longId]);
  const page = await visit(program, '', {
    viewport: { width: 360, height: 700 },
    locale: 'zh-CN',
    colorScheme: 'dark',
  });
  const titles = {
    '': '概览',
    [`members/${longId}`]: longId,
    rules: '规则',
    import: '导入与导出',
    jobs: '任务',
    webhooks: 'Webhook',
    keys: '密钥',
  };
  for (const [path, title] of Object.entries(titles)) {
    await page.goto(`${service.api.url}/console/#/${program.id}/${path}`);
    await shows(page.getByRole('heading', { level: 1 }), title);
    await until(async () => expect(await page.locator('.mantine-Skeleton-root').count()).toBe(0));
    expect([path, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([path, 360]);
  }
  expect(await page.evaluate('getComputedStyle(document.documentElement).colorScheme')).toBe('dark');
  await press(page, 'English');
  await shows(page.getByRole('heading', { level: 1 }), 'Keys');
});

test('a freeze and cards are granted, and the other jobs run', async () => {
  const program = await sandbox();
  await program.checkInAll(['ann']);
  const page = await visit(program, 'members/ann');
  for (const gift of ['freeze', 'cards']) {
    await press(page.locator('#root'), 'Grant');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('What').selectOption(gift);
    if (gift === 'cards') await dialog.getByLabel('Amount').fill('3');
    await press(dialog, 'Grant');
    await dialog.waitFor({ state: 'detached' });
  }
  expect(await program.user('ann').get()).toMatchObject({ freezes: 1, makeUpCards: 3, points: 1 });

  await page.getByRole('link', { name: 'Jobs' }).click();
  for (const kind of ['Repair', 'Archive', 'Rebuild']) {
    await (await submitDialog(page, kind)).waitFor({ state: 'detached' });
    await shows(panel(page, 'Latest jobs'), new RegExp(`^Latest jobs${kind}[^%]+?Done`));
  }
});

test('a webhook is edited and an event sent again, and a key is revoked', async () => {
  const received = [];
  const receiver = createServer((request, response) => response.end(String(received.push(request.url))));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${receiver.address().port}/old`;
  const program = await sandbox();
  await service.api.ok('POST', `${program.path}/webhooks`, { url, types: ['check_in'] });
  await program.checkInAll(['ann']);
  const { key } = await service.api.ok('POST', '/v1/keys', { name: 'leaked' });
  try {
    const page = await visit(program, 'webhooks');
    await shows(panel(page, url), 'HTTP 200');
    await press(page, 'Edit');
    await page.getByRole('dialog').getByLabel('URL').fill(url.replace('old', 'new'));
    await press(page.getByRole('dialog'), 'Edit');
    await press(panel(page, url.replace('old', 'new')), 'Send again');
    await until(() => expect(received).toEqual(['/old', '/new']));
    expect((await program.get('/webhooks')).items).toMatchObject([{ types: ['check_in'] }]);

    await page.getByRole('link', { name: 'Keys' }).click();
    await submitDialog(page, 'Revoke');
    await page.getByText('No keys yet.').waitFor();
    expect((await service.api.as(key).send('GET', '/v1/key')).status).toBe(401);
  } finally {
    receiver.close().closeAllConnections();
  }
});
