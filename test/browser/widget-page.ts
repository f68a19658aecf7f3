import { once } from 'node:events';
import { createServer } from 'node:http';
import type { Page } from 'playwright-core';
import { Deployment, TestClock } from '../support/deployment';
import { HOSTILE_ID, useBrowser } from './browser';

export const mint = async (member) => (await member.send('POST', '/tokens')).body.token;
export const part = (page: Page, name: string) => page.locator(`[part=${name}]`);
export const set = (page: Page, name: string, value: string) =>
  page.locator('daymark-check-in').evaluate((widget, pair) => widget.setAttribute(...pair), [name, value]);
export const refresh = (page: Page) => page.evaluate("document.querySelector('daymark-check-in').refresh()");

/** Presses a button of an offer, once that takes presses. */
export async function confirm(page: Page, name: string) {
  await part(page, 'offer').waitFor();
  await page.clock.runFor(500);
  await page.getByRole('button', { name, exact: true }).click();
}

/** A service on a test's clock, and a shop on another origin whose `/token` is for the member who is `signedIn`. */
export function useShop(envOf = async () => ({})) {
  const open = useBrowser();
  const clock = new TestClock('2026-03-10T12:00:00Z');
  let [deployment, site] = [];
  const shop = {
    clock,
    api: undefined,
    signedIn: undefined,

    async newMember(settings = {}) {
      return (await shop.api.createProgram({ clock: '2026-03-10T12:00:00Z', ...settings })).user(HOSTILE_ID);
    },

    /** The page's timers move only when the test moves them. */
    async widgetFor(member, { attributes = {}, deviceTime = clock.now(), ...options } = {}) {
      shop.signedIn = member;
      const page = await open(`http://127.0.0.1:${site.address().port}`, options);
      await page.clock.install({ time: deviceTime - 60_000 });
      await page.clock.pauseAt(deviceTime);
      const entries = Object.entries('token' in attributes ? attributes : { 'token-url': '/token', ...attributes });
      await page.evaluate((pairs) => {
        const widget = document.createElement('daymark-check-in');
        for (const pair of pairs) widget.setAttribute(...pair);
        document.body.append(widget);
      }, entries);
      await part(page, 'streak').waitFor();
      return page;
    },
  };

  beforeAll(async () => {
    deployment = await Deployment.create({ DAYMARK_CORS_ORIGINS: '*', ...(await envOf()) });
    const { api, app } = await deployment.start({ clock });
    shop.api = api;
    app
      .getHttpServer()
      .prependListener('request', (_, response) => response.setHeader('date', new Date(clock.now()).toUTCString()));
    const html = `<!doctype html><meta name="viewport" content="width=device-width"><script type="module" src="${api.url}/widget.js"></script><body>`;
    site = createServer(async (request, response) => {
      if (request.url !== '/token') response.setHeader('content-type', 'text/html').end(html);
      else if (shop.signedIn) response.end(JSON.stringify({ token: await mint(shop.signedIn) }));
      else response.writeHead(401).end();
    }).listen(0, '127.0.0.1');
    await once(site, 'listening');
  });
  afterAll(async () => {
    site.close();
    await deployment.stop();
  });
  return shop;
}
