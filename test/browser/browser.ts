import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import { ADMIN_KEY, until } from '../support/api';

/** Markup that would run, and characters that mean something in a URL. */
export const HOSTILE_ID = '<img src=x onerror="alert(1)">/#?%张';
export const HOSTILE_TEXT = '<script>alert(2)</script><b>bold</b>';

/** One browser for a file. A test fails on a script error, an alert, or a request that leaves this machine. */
export function useBrowser() {
  let browser: Browser;
  let troubles: string[];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: process.env.TEST_CHROMIUM });
  });
  beforeEach(() => void (troubles = []));
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(troubles).toEqual([]);
  });
  afterAll(() => browser.close());

  return async (url: string, options = {}) => {
    const page = await (
      await browser.newContext({ locale: 'en-US', timezoneId: 'UTC', reducedMotion: 'reduce', ...options })
    ).newPage();
    page.on('pageerror', (error) => troubles.push(error.message));
    page.on('dialog', (dialog) => troubles.push(`alert: ${dialog.message()}`));
    page.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && troubles.push(message.text()),
    );
    page.on('request', (request) => /^http(?!:\/\/127\.0\.0\.1:)/.test(request.url()) && troubles.push(request.url()));
    await page.goto(url);
    return page;
  };
}

export const press = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

export const shows = (locator: Locator, text: string | RegExp) =>
  until(async () => expect((await locator.textContent()).replace(/\s+/g, ' ').trim()).toMatch(text), 20_000);

export async function signIn(page: Page, key = ADMIN_KEY) {
  await page.locator('input[name=key]').fill(key);
  await page.keyboard.press('Enter');
  return page;
}

/** The value of one of the console's large figures. */
export const figure = (page: Page, name: string) => page.getByRole('group', { name, exact: true }).locator('p').nth(1);

export const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export async function downloaded(page: Page, button: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await file.path(), 'utf8');
}

/** The service gets these POST requests, and the page gets no answer, until the returned function is called. */
export async function loseAnswers(page: Page, url: string) {
  await page.route(url, async (route) => {
    if (route.request().method() !== 'POST') return route.fallback();
    await route.fetch();
    await route.abort();
  });
  return () => page.unroute(url);
}

/** Opens one of the console's dialogs, fills its fields by their labels, and submits it. */
export async function submitDialog(page: Page, name: string, fields = {}, within = page.locator('#root')) {
  await press(within, name);
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields)) {
    const field = dialog.getByLabel(new RegExp(`^${label}`)).first();
    // Key by key, as a mask on the field would see it.
    await (value === true ? field.check() : field.pressSequentially(value as string));
  }
  await dialog.locator('button[type=submit]').press('Enter');
  return dialog;
}

export async function startExampleApp(env: Record<string, string>) {
  const child = spawn(process.execPath, [join(__dirname, '../../examples/web-app/server.mjs')], {
    env: { ...env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(child.stdout, 'data');
  return { url: /http\S+/.exec(String(line))[0], stop: () => child.kill() };
}
