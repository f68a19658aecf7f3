import { once } from 'node:events';
import { createServer } from 'node:http';
import { until } from '../support/api';
import { damageable, users } from '../support/damage';
import { useService } from '../support/deployment';
import {
  downloaded,
  figure,
  HOSTILE_ID,
  HOSTILE_TEXT,
  loseAnswers,
  panel,
  press,
  shows,
  signIn,
  submitDialog,
  useBrowser,
} from './browser';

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
  await panel(page, url).getByText('Failed', { exact: true }).click();
  await shows(panel(page, url), /HTTP 404.+Failed, will retry/);
  await shows(panel(page, url), 'Waiting events: 2');
  await press(page, 'Edit');
  await page.getByLabel('Events in a request').fill('0');
  await press(page.getByRole('dialog'), 'Edit');
  await shows(page.getByRole('dialog').getByRole('alert'), 'Events in a request: At least 1');
  await page.getByLabel('Events in a request').fill('50');
  await press(page.getByRole('dialog'), 'Edit');
  await until(async () =>
    expect((await program.get('/webhooks')).items).toMatchObject([{ batchSize: 50, maxInFlight: 256 }]),
  );
  const twin = await submitDialog(page, 'Add webhook', { URL: url });
  await shows(twin.getByRole('alert'), 'exists already');
  await press(twin, 'Cancel');
  await submitDialog(page, 'Remove');
  await page.getByText('No webhooks yet.').waitFor();
});

test('each kind of key sees the pages and actions that it may use, until it is revoked', async () => {
  const program = await sandbox();
  await program.checkInAll(['ann']);
  const everyone = ['Overview', 'Members', 'Points report', 'Excuses for everyone'];
  const records = ['Revisions', 'Items'];
  const giving = ['Excuse days', 'Make up a day', 'Grant'];
  const all = [...giving, 'Take points', 'Undo check-in', 'Change zone', 'Merge', 'Export', 'Block', 'Erase'];
  const kinds = [
    [{ access: 'read' }, [...records, 'Export'], ['Export']],
    [{ access: 'support' }, records, ['Excuse days', 'Export']],
    [{ access: 'support', maxGrant: 50 }, records, [...giving, 'Export']],
    [{ access: 'full' }, [...records, 'Export'], all],
    [{ access: 'manage', maxGrant: 50 }, ['Rules', ...records, 'Export', 'Jobs', 'Webhooks'], all],
    [{ access: 'manage' }, ['Rules', ...records, 'Import and export', 'Jobs', 'Webhooks'], all],
  ];
  const page = await open(`${service.api.url}/console/#/${program.id}/members/ann`);
  const refused = [];
  page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
  let made;
  for (const [limits, pages, actions] of kinds) {
    if (made) await page.getByRole('button', { name: /^Sign out/ }).click();
    if (made) await service.api.ok('DELETE', `/v1/keys/${made.id}`);
    made = await service.api.ok('POST', '/v1/keys', { name: 'desk', programs: [program.id], ...limits });
    await signIn(page, made.key);
    await shows(panel(page, 'Ledger'), 'Daily reward');
    const buttons = page.getByRole('group', { name: 'Actions' }).getByRole('button');
    expect(await buttons.allTextContents()).toEqual(actions);
    expect(await page.locator('nav a').allTextContents()).toEqual([...everyone, ...pages, 'API reference']);
    expect(await page.getByRole('button', { name: 'Next day' }).count()).toBe(Number(limits.access === 'manage'));
    expect(await page.locator('nav option, nav button').allTextContents()).toEqual([program.id, 'Sign outdesk']);
  }
  expect(refused).toEqual([]);

  await service.api.ok('DELETE', `/v1/keys/${made.id}`);
  await signIn(page, made.key);
  await shows(page.getByRole('alert'), 'not valid');
});

test('a link to a program that is newer than the tab opens it', async () => {
  const page = await visit(await sandbox(), 'members');
  await shows(page.getByRole('heading', { level: 1 }), 'Members');
  const newer = await sandbox();
  await page.goto(`${service.api.url}/console/#/${newer.id}`);
  await page
    .locator('main')
    .getByText(/^Overview$|no such program/)
    .waitFor();
  expect(await page.getByRole('heading', { level: 1 }).allTextContents()).toEqual(['Overview']);
});

test('the overview totals any range by week and by month, and outlasts a network that fails', async () => {
  const program = await service.api.createProgram({ clock: '2026-01-30T12:00:00Z' });
  await program.checkInDaily(['ann'], '2026-01-30', '2026-01-31');
  await program.checkInDaily(['ann', 'bob'], '2026-02-01', '2026-02-03');
  const page = await visit(program, '');
  const totals = panel(page, 'Totals').locator('tbody tr');
  const totalsAre = (...rows) => until(async () => expect(await totals.allInnerTexts()).toEqual(rows));
  await page.getByLabel('From', { exact: true }).fill('2026-01-26');
  await totalsAre('Feb 2 – Feb 3 (part)\t4\t2\t0', 'Jan 26 – Feb 1\t4\t2\t2');
  await page.getByLabel('From', { exact: true }).fill('2026-01-01');
  await panel(page, 'Totals').getByText('Months').click();
  await totalsAre('Feb 1 – Feb 3 (part)\t6\t2\t1', 'January 2026\t2\t1\t1');
  await shows(panel(page, 'Check-ins'), 'Check-ins: 8 · Active members: 2 · New members: 2');
  await shows(panel(page, 'Background tasks'), /None of \d+ is failing.+send-webhooks/);
  await page.getByLabel('To', { exact: true }).fill('2025-12-31');
  await shows(page.getByRole('alert'), 'The last day is before the first.');
  await totalsAre();

  await page.route('**/v1/**', (route) => route.abort());
  await page.getByLabel('Range').selectOption('week');
  await panel(page, 'Totals').getByText('Not loaded yet.').waitFor();
  await page.getByText('What is below may be out of date').waitFor();
  expect(await page.getByRole('alert').count()).toBe(1);
  await page.unroute('**/v1/**');
  await totalsAre('Feb 1 – Feb 3 (part)\t6\t2\t1', 'Jan 28 – Jan 31 (part)\t2\t1\t1');
});

test('a page opens at its top, however far the last one was scrolled', async () => {
  const page = await visit(await sandbox(), '');
  await panel(page, 'Background tasks').scrollIntoViewIfNeeded();
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await panel(page, 'Daily rewards').waitFor();
  expect(await page.evaluate('scrollY')).toBe(0);
});

test('the points report closes, and its download loses no digit in a spreadsheet', async () => {
  const program = await sandbox();
  await program.user('ann').request('points', { amount: 100, reason: '=1+1' });
  await program.setClock('2026-03-02');
  await program.user('ann').request('points', { amount: -30, reason: 'mug' });
  await program.setClock('2026-03-09');
  await program.import('user_id,points\nrich,1000000000000000\n', '?contents=balances');
  const page = await visit(program, 'points');
  await page.getByLabel('From', { exact: true }).fill('2026-03-01');
  await shows(figure(page, 'Spent'), /^−30$/);
  await panel(page, 'Details').getByText('Weeks').click();
  expect((await downloaded(page, 'Download table')).split('\r\n')).toEqual([
    '\uFEFFFrom,To,Opening,Issued,Refunded,Spent,Revoked,Expired,Erased,Closing',
    '2026-03-01,2026-03-01,0,100,0,0,0,0,0,100',
    '2026-03-02,2026-03-08,100,0,0,30,0,0,0,70',
    "2026-03-09,2026-03-09,70,'1000000000000000,0,0,0,0,0,'1000000000000070",
    '',
  ]);
  expect(await downloaded(page, 'Download entries')).toContain("'=1+1");
});

test('everyone is excused once although the answer is lost, and the audit log tells who did it', async () => {
  const program = await sandbox();
  await program.checkInAll(['ann']);
  await program.setClock('2026-03-03');
  const page = await visit(program, 'excuses');
  const restore = await loseAnswers(page, '**/excuses');
  const dialog = await submitDialog(page, 'Excuse everyone', { Reason: HOSTILE_TEXT });
  await shows(dialog.getByRole('alert'), 'may have gone through');
  await restore();
  await press(dialog, 'Send again');
  await dialog.waitFor({ state: 'detached' });
  expect((await program.get('/excuses')).items).toMatchObject([{ from: '2026-03-02', to: '2026-03-02' }]);
  expect((await program.user('ann').get()).streak.current).toBe(1);
  await submitDialog(page, 'Take back');
  await shows(panel(page, 'Excused days'), 'None.');

  await page.getByRole('link', { name: 'Audit log' }).click();
  await page.getByLabel('Of program').selectOption(program.id);
  await shows(panel(page, 'Records'), /taken back by admin.+Everyone excused by admin.+Program created by admin/);
  await shows(panel(page, 'Records'), `Reason: ${HOSTILE_TEXT}`);
});

test('a verify that finds damage says so in words, and leads to the repair', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInAll(users(7));
  await sql('DELETE FROM member WHERE MINE');
  const page = await visit(program, 'jobs');
  const jobs = panel(page, 'Latest jobs');
  await submitDialog(page, 'Verify');
  await shows(jobs, /Mismatches: 7Damage found.+missing from MySQL.+And 2 more/);
  await submitDialog(page, 'Repair', {}, jobs);
  await shows(jobs, /Mended 7.+A repair has run since/);
  for (const [kind, verdict] of Object.entries({ Verify: 'All in order', Archive: 'Done', Rebuild: 'Done' })) {
    await (await submitDialog(page, kind)).waitFor({ state: 'detached' });
    await shows(jobs, new RegExp(`^Latest jobs${kind}[^%]+?${verdict}`));
  }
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
    points: '积分报表',
    excuses: '全员豁免',
    rules: '规则',
    import: '导入与导出',
    jobs: '任务',
    webhooks: 'Webhook',
    audit: '审计日志',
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

test('a webhook is edited and an event sent again, and a limited key is made and revoked', async () => {
  const received = [];
  const receiver = createServer((request, response) => response.end(String(received.push(request.url))));
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${receiver.address().port}/old`;
  const program = await sandbox();
  await service.api.ok('POST', `${program.path}/webhooks`, { url, types: ['check_in'] });
  await program.checkInAll(['ann']);
  try {
    const page = await visit(program, 'webhooks', { timezoneId: 'Asia/Shanghai' });
    await shows(panel(page, url), 'HTTP 200');
    await panel(page, url).getByText('Failed', { exact: true }).click();
    await shows(panel(page, url), 'No deliveries.');
    await panel(page, url).getByText('All', { exact: true }).click();
    await press(page, 'Edit');
    await page.getByRole('dialog').getByLabel('URL').fill(url.replace('old', 'new'));
    await press(page.getByRole('dialog'), 'Edit');
    await press(panel(page, url.replace('old', 'new')), 'Send again');
    await until(() => expect(received).toEqual(['/old', '/new']));
    expect((await program.get('/webhooks')).items).toMatchObject([{ types: ['check_in'] }]);

    await page.getByRole('link', { name: 'Keys' }).click();
    await press(page, 'Create key');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Name').fill('night shift');
    await dialog.getByLabel('Access').selectOption('support');
    await dialog.getByLabel('Most points at a time').fill('50');
    await dialog.getByLabel('Expires').fill('2100-01-01T08:00');
    await press(dialog, 'Create key');
    const key = await dialog.locator('code').textContent();
    await press(dialog, 'Done');
    await shows(panel(page, 'Server keys'), /up to 50 points at a time.+valid until Jan 1, 2100, 08:00 UTC\+8Support/);
    expect((await service.api.as(key).ok('GET', '/v1/key')).expiresAt).toBe('2100-01-01T00:00:00.000Z');
    await submitDialog(page, 'Revoke');
    await page.getByText('No keys yet.').waitFor();
    expect((await service.api.as(key).send('GET', '/v1/key')).status).toBe(401);
  } finally {
    receiver.close().closeAllConnections();
  }
});
