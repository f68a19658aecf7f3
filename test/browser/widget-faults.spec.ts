import { until } from '../support/api';
import { startRedis } from '../support/stores';
import { press, shows } from './browser';
import { confirm, part, useShop } from './widget-page';

let redis;
const shop = useShop(async () => ({ REDIS_URL: (redis = await startRedis()).url }));
const { clock, newMember, widgetFor } = shop;
afterAll(() => redis.stop());

const [MINUTE, HOUR] = [60_000, 3_600_000];
const alert = (page) => page.getByRole('alert');
const button = (page) => part(page, 'button');
const abort = (route) => route.abort();

/** The service carries out the next such request, and its answer is lost. */
const loseAnswer = (page, url) => page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** Resolves once the next such request is made. It never gets an answer. */
async function hang(page, url, act) {
  const made = new Promise((resolve) => void page.route(url, resolve, { times: 1 }).then(act));
  await made;
}

/** Moves the service's clock to a minute before the next midnight, in a program that follows it. */
async function lateMember() {
  const midnight = (Math.floor(clock.now() / (24 * HOUR)) + 1) * 24 * HOUR;
  clock.set(new Date(midnight - MINUTE).toISOString());
  return newMember({ clock: undefined });
}

async function pass(page, ms) {
  clock.set(new Date(clock.now() + ms).toISOString());
  await page.clock.fastForward(ms);
}

describe('at the end of the day', () => {
  test.each([
    ['slow', -5 * HOUR],
    ['fast', 5 * HOUR],
  ])('a %s device clock turns the day on time, and asks nothing before', async (_, error) => {
    const member = await lateMember();
    await member.checkIn();
    const page = await widgetFor(member, { deviceTime: clock.now() + error });
    let loads = 0;
    page.on('request', (request) => (loads += Number(request.url().endsWith('/cycle'))));
    for (let step = 0; step < 5; step++) await pass(page, 11_000);
    expect(loads).toBe(0);
    await shows(button(page), 'Checked in today');
    await pass(page, 6000);
    await shows(button(page), /^Check in$/);
    expect(loads).toBe(1);
  });

  test('failing requests free the button, and are repeated until the new day shows', async () => {
    const member = await lateMember();
    await member.checkIn();
    const page = await widgetFor(member);
    await page.route('**/v1/**', abort);
    for (const ms of [MINUTE + 1000, 10_000]) {
      await pass(page, ms);
      await page.locator('.failure [aria-busy=false]').waitFor();
    }
    await shows(alert(page), 'cannot be reached. This will update by itself.');
    await shows(button(page), /^Check in$/);
    await page.unroute('**/v1/**');
    await pass(page, 10_000);
    await shows(page.locator('[aria-current=step]'), 'Day 2');
    expect(await alert(page).count()).toBe(0);
  });

  test('a tap that was not sent in its day is given up, and says so', async () => {
    const member = await lateMember();
    const page = await widgetFor(member);
    await page.route('**/check-ins', abort, { times: 1 });
    await press(page, 'Check in');
    await shows(alert(page), 'not confirmed yet');
    await pass(page, 2 * MINUTE);
    await shows(alert(page), 'The day ended before an answer came');
    expect((await member.get()).totalDays).toBe(0);
  });
});

describe('without an answer', () => {
  test.each(['**/token', '**/check-ins'])('%s may hang: the button is freed, and the tap still counts', async (url) => {
    const member = await newMember();
    const page = await widgetFor(member);
    await member.program.setClock('2026-03-10T14:00:00Z');
    await hang(page, url, () => press(page, 'Check in'));
    await page.clock.fastForward(10_000);
    await shows(alert(page), 'Your check-in is not confirmed yet');
    expect(await button(page).getAttribute('aria-busy')).toBe('false');
    await page.clock.fastForward(3000);
    await shows(page.getByRole('status'), 'You earned 1 point.');
  });

  test('a tap while offline says so, and counts when the network is back', async () => {
    const page = await widgetFor(await newMember());
    await page.context().setOffline(true);
    await press(page, 'Check in');
    await shows(alert(page), 'You are offline. Your check-in is not confirmed yet.');
    await page.context().setOffline(false);
    await shows(part(page, 'streak'), /^1$/);
    await alert(page).waitFor({ state: 'detached' });
  });

  test('a lost check-in is told and announced once', async () => {
    const page = await widgetFor(await newMember());
    await page.evaluate(
      "addEventListener('daymark-check-in', ({ detail }) => (document.title += detail.reward.points))",
    );
    await loseAnswer(page, '**/check-ins');
    await press(page, 'Check in');
    await shows(alert(page), 'not confirmed yet');
    await page.clock.fastForward(3000);
    await alert(page).waitFor({ state: 'detached' });
    await shows(page.getByRole('status'), 'You earned 1 point.');
    expect(await page.title()).toBe('1');
  });

  test('a lost purchase cannot be cancelled, and is charged once', async () => {
    const member = await newMember();
    await member.request('points', { amount: 100, reason: 'Welcome' });
    const page = await widgetFor(member);
    await loseAnswer(page, '**/freezes');
    await press(page, 'Buy a freeze');
    await confirm(page, 'Pay 20 points');
    await shows(alert(page), 'Your payment is not confirmed yet');
    expect(await page.getByRole('button', { name: 'Cancel' }).isDisabled()).toBe(true);
    await page.clock.fastForward(3000);
    await shows(page.getByRole('status'), 'You have a new freeze.');
    expect(await member.get()).toMatchObject({ points: 80, freezes: 1 });
  });

  test('a failed load after a check-in leaves every figure right', async () => {
    const page = await widgetFor(await newMember());
    await page.route('**/v1/**', (route) => (route.request().method() === 'GET' ? route.abort() : route.continue()));
    await press(page, 'Check in');
    await shows(alert(page), 'This will update by itself.');
    await shows(
      part(page, 'card'),
      /1 day streak Points 1 .+Day 1 \+1 1 point Received.+Checked in today You earned 1 point\./,
    );
    await shows(page.locator('[aria-current=date]'), '10checked in');
  });

  test('a check-in that was queued shows as saved, and its reward follows', async () => {
    const member = await newMember();
    const page = await widgetFor(member);
    await redis.kill();
    await press(page, 'Check in');
    await shows(page.getByRole('status'), 'Your check-in is saved');
    await redis.start();
    await until(async () => expect(await member.get()).toMatchObject({ points: 2 }));
    await until(async () => {
      await page.clock.fastForward(5000);
      expect(await button(page).innerText()).toBe('Checked in today');
    });
    await shows(part(page, 'points'), /^2$/);
  });
});
