import { once } from 'node:events';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { ADMIN_KEY } from '../support/api';
import { Deployment } from '../support/deployment';
import { startRedis } from '../support/stores';
import { HOSTILE_ID, HOSTILE_TEXT, press, shows, useBrowser } from './browser';

const open = useBrowser();
let [redis, deployment, api, site] = [];
beforeAll(async () => {
  redis = await startRedis();
  deployment = await Deployment.create({ REDIS_URL: redis.url, DAYMARK_CORS_ORIGINS: '*' });
  ({ api } = await deployment.start());
  const html = `<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="${api.url}/widget.js"></script><daymark-check-in></daymark-check-in>`;
  site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(html)).listen(
    0,
    '127.0.0.1',
  );
  await once(site, 'listening');
});
afterAll(async () => {
  site.close();
  await deployment.stop();
  await redis.stop();
});

const newMember = async (settings = {}) =>
  (await api.createProgram({ clock: '2026-03-10T12:00:00Z', ...settings })).user(HOSTILE_ID);
const mint = async (member) => (await member.send('POST', '/tokens')).body.token;
const set = (page, name, value) =>
  page.locator('daymark-check-in').evaluate((widget, pair) => widget.setAttribute(...pair), [name, value]);

async function widgetFor(member, options = {}) {
  const page = await open(`http://127.0.0.1:${site.address().port}`, options);
  await set(page, 'token', await mint(member));
  await page.locator('[part=streak]').waitFor();
  return page;
}

test('it is under 15 KB gzipped', async () => {
  expect(gzipSync(await api.as(null).ok('GET', '/widget.js')).length).toBeLessThan(15_000);
});

test('the keyboard alone checks in, makes up a day and buys a freeze', async () => {
  const member = await newMember({ rewards: { cycle: [{ points: 30, item: HOSTILE_TEXT }] } });
  await member.checkIn();
  await member.program.setClock('2026-03-12');
  const page = await widgetFor(member);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const focused = () => page.locator('button:focus').ariaSnapshot();

  await keys('Tab', 'Tab', 'Enter');
  await shows(page.getByRole('status'), 'You earned 30 points.');
  await page.getByRole('button', { name: 'Checked in today' }).waitFor();
  await keys('Tab', 'Tab', 'Tab');
  expect(await focused()).toContain('Make up March 11');
  await keys('Enter', 'Escape');
  expect(await focused()).toContain('Make up March 11');
  await keys('Enter', 'Enter');
  await page.locator('#check-in:focus').waitFor();
  await keys('Shift+Tab', 'Enter', 'Enter');
  await shows(page.locator('[part=freezes]'), /^1$/);

  expect(await member.get()).toMatchObject({ streak: { current: 3 }, points: 30, freezes: 1 });
  expect(await page.getByRole('table').ariaSnapshot()).toMatch(/cell "10 checked in"[^]+cell "11 made up"/);
});

test('a refusal is explained in Chinese, on a themed card that fits a small phone', async () => {
  const member = await newMember();
  const page = await widgetFor(member, { viewport: { width: 320, height: 640 }, isMobile: true, locale: 'zh-CN' });
  await set(page, 'style', '--daymark-accent: rgb(1, 2, 3)');
  await press(page, '购买保护卡');
  await press(page, '支付 20 积分');
  await shows(page.getByRole('alert'), '积分不足');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
  const colour = await page
    .locator('#check-in')
    .evaluate((button) => button.computedStyleMap().get('background-color').toString());
  expect(colour).toBe('rgb(1, 2, 3)');
  await set(page, 'lang', 'en');
  await shows(page.getByRole('alert'), 'not have enough points');
});

test('a program that has ended says so, and large rewards are shortened', async () => {
  const page = await widgetFor(
    await newMember({ endsOn: '2026-03-01', rewards: { cycle: [100_000, { min: 1250, max: 5000 }] } }),
  );
  expect(await page.getByRole('button').first().ariaSnapshot()).toBe('- button "Ended on March 1, 2026" [disabled]');
  await shows(page.getByRole('list'), /\+100K.+1\.25K–5K/);
});

test('an expired token is announced, and a new one takes over', async () => {
  const member = await newMember();
  const page = await widgetFor(member);
  await page.evaluate("addEventListener('daymark-token-expired', () => (document.title = 'expired'))");
  await member.program.setClock('2026-03-11');
  await press(page, 'Check in');
  await shows(page.getByRole('alert'), 'session has ended');
  expect(await page.title()).toBe('expired');

  await page.exposeFunction('mint', () => mint(member));
  await page.evaluate("document.querySelector('daymark-check-in').getToken = mint");
  await page.locator('[aria-current=date]', { hasText: '11' }).waitFor();
  await member.program.setClock('2026-03-12');
  await press(page, 'Check in');
  await shows(page.locator('[part=streak]'), /^1$/);
});

test('a key in place of a token is never sent', async () => {
  const page = await widgetFor(await newMember());
  const sent = [];
  page.on('request', (request) => sent.push(request.url()));
  await set(page, 'token', ADMIN_KEY);
  await page.getByRole('alert').waitFor();
  expect(sent).toEqual([]);
});

test('offline it says so, and it recovers by itself', async () => {
  const page = await widgetFor(await newMember());
  await page.context().setOffline(true);
  await press(page, 'Check in');
  await shows(page.getByRole('alert'), 'You are offline');
  await page.context().setOffline(false);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await press(page, 'Check in');
  await shows(page.locator('[part=streak]'), /^1$/);
});

test('a check-in that was queued shows as saved, and its reward follows', async () => {
  const page = await widgetFor(await newMember());
  await redis.kill();
  await press(page, 'Check in');
  await shows(page.getByRole('status'), 'Your check-in is saved');
  await redis.start();
  await shows(page.locator('[part=points]'), /^2$/);
  await page.getByRole('button', { name: 'Checked in today' }).waitFor();
});
