import { gzipSync } from 'node:zlib';
import { ADMIN_KEY } from '../support/api';
import { HOSTILE_TEXT, press, shows } from './browser';
import { confirm, mint, part, refresh, set, useShop } from './widget-page';

const shop = useShop();
const { newMember, widgetFor } = shop;
const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true };

const status = (page) => page.getByRole('status');
const tiles = async (page) => (await page.locator('.strip b').allTextContents()).map((text) => text.trim());
const change = (member, settings) => shop.api.ok('PATCH', member.program.path, settings);

/** A member who checked in on these days, as of another. */
async function memberWith(days, today, settings = {}) {
  const member = await newMember({ clock: `${days[0]}T12:00:00Z`, ...settings });
  for (const day of days) {
    await member.program.setClock(day);
    await member.checkIn();
  }
  await member.program.setClock(today);
  return member;
}

test('it is under 23 KB gzipped', async () => {
  expect(gzipSync(await shop.api.as(null).ok('GET', '/widget.js')).length).toBeLessThan(23_000);
});

describe('rewards', () => {
  test('a milestone day promises what it pays, and still tells after a reload', async () => {
    const member = await memberWith(['2026-03-08', '2026-03-09'], '2026-03-10', {
      rewards: {
        cycle: [1, 2, 3, { points: 0, item: HOSTILE_TEXT }],
        milestones: [{ streak: 3, points: 100, item: 'badge' }],
      },
      items: { badge: { name: { en: 'Gold badge', zh: '金牌' } } },
      freezes: { earnEvery: 3 },
    });
    const page = await widgetFor(member);
    expect(await tiles(page)).toEqual(['+1', '+2', '+103', '']);
    await shows(part(page, 'bonuses'), /3 days in a row 100 points and Gold badge 2\/3/);
    await press(page, 'Check in');
    await shows(status(page), 'You earned 103 points, Gold badge, and 1 freeze.');

    await change(member, { rewards: { cycle: [7, 7, 7, { points: 0, item: HOSTILE_TEXT }] } });
    await set(page, 'token', await mint(member));
    await shows(status(page), 'You earned 103 points and Gold badge.');
    expect(await tiles(page)).toEqual(['+1', '+2', '+103', '']);

    await member.program.setClock('2026-03-11');
    await refresh(page);
    await press(page, 'Check in');
    await shows(status(page), `You earned ${HOSTILE_TEXT}.`);
  });

  test('a ladder, a boost, a draw, a goal and expiring points fit a small phone, in the language of the page', async () => {
    const draw = {
      oneOf: [
        { weight: 1, points: 0, item: 'phone' },
        { weight: 99, points: 2 },
      ],
    };
    const member = await memberWith(['2026-03-09'], '2026-03-10', {
      streakBy: { period: 'week', days: 3 },
      rewards: {
        cycleBy: 'month',
        cycle: [5, 10, draw, 100_000, { min: 1250, max: 5000 }, ...Array(26).fill(8888)],
        boosts: [{ name: HOSTILE_TEXT, from: '2026-03-10', to: '2026-03-10', multiplier: 2 }],
      },
      items: { phone: { name: { en: 'A phone', zh: '手机' } } },
      points: { expire: { endOf: 'year', after: 1 } },
    });
    const page = await widgetFor(member, PHONE);
    expect(await tiles(page)).toEqual(['+5', '+20', '?', '+100K', '1.25K–5K', '+8.888K', '+8.888K']);
    await shows(page.locator('.notes'), /Today <script>.+Points ×2.+A phone 1%.+2 points 99%/);
    await shows(part(page, 'goal'), /This week’s goal 2 more days 1\/3/);
    await shows(part(page, 'expiring'), '5 points will expire after Dec 31, 2027.');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);

    await page.evaluate("document.documentElement.lang = 'zh-CN'");
    await press(page, '查看全部 31 档');
    expect(await tiles(page)).toHaveLength(31);
    await shows(part(page, 'card'), /周连续达标.+手机/);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(320);
    await set(page, 'lang', 'en');
    await shows(part(page, 'card'), 'week streak');
  });

  test('a newcomer sees their own days, on a button whose text suits the accent in the dark', async () => {
    const page = await widgetFor(await newMember({ rewards: { newcomer: [50, 20], cycle: [5] } }));
    await shows(page.getByRole('list', { name: 'Welcome rewards' }), /Day 1 \+50.+Day 2 \+20/);
    await set(page, 'style', 'color-scheme: dark; --daymark-accent: #4f46e5');
    const colours = await part(page, 'button').evaluate((button) => {
      const { color, backgroundColor } = getComputedStyle(button);
      return [color, backgroundColor];
    });
    expect(colours).toEqual(['oklch(1 0 0)', 'rgb(79, 70, 229)']);
  });

  test('a used freeze, an ended program and a block are told in words', async () => {
    const rewards = { cycle: [{ points: 1, freezes: 1 }] };
    const page = await widgetFor(await memberWith(['2026-03-30'], '2026-04-01', { rewards }));
    await shows(status(page), /^A freeze was used for March 31\.$/);

    const member = (shop.signedIn = await newMember({ endsOn: '2026-03-01' }));
    await refresh(page);
    expect(await page.getByRole('button').first().ariaSnapshot()).toBe('- button "Ended on March 1, 2026" [disabled]');
    await member.send('PUT', '/block', { reason: 'Fraud' });
    await refresh(page);
    await shows(status(page), 'Your account is blocked');
  });
});

describe('purchases', () => {
  const RICH = { rewards: { cycle: [100] }, freezes: { price: 20 } };

  test('the keyboard alone checks in, makes up a day and buys a freeze, and a held Enter pays nothing', async () => {
    const member = await memberWith(['2026-03-10'], '2026-03-12', RICH);
    const page = await widgetFor(member);
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const focused = () => page.locator('button:focus').ariaSnapshot();

    await keys('Tab', 'Tab', 'Enter');
    await shows(status(page), 'You earned 100 points.');
    await refresh(page);
    await keys('Tab', 'Tab', 'Tab', 'Tab');
    expect(await focused()).toContain('Make up March 11');
    await keys('Enter', 'Escape');
    expect(await focused()).toContain('Make up March 11');

    await page.keyboard.down('Enter');
    await page.clock.runFor(500);
    await page.keyboard.down('Enter');
    await keys('Tab');
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    expect(await focused()).toBe('- button "Pay 10 points"');

    await keys('Enter');
    await page.locator('#check-in:focus').waitFor();
    await keys('Shift+Tab', 'Enter', 'Tab');
    await page.clock.runFor(500);
    await keys('Enter');
    await shows(status(page), 'You have a new freeze.');
    expect(await member.get()).toMatchObject({ streak: { current: 3 }, points: 170, freezes: 1 });
    expect(await page.getByRole('table').ariaSnapshot()).toMatch(/cell "10 checked in"[^]+cell "11 made up"/);
  });

  test('a second tap pays nothing, a new price is asked anew, and the limit shows beforehand', async () => {
    const member = await memberWith(['2026-03-09'], '2026-03-12', { ...RICH, makeUp: { maxPerMonth: 1 } });
    const page = await widgetFor(member, PHONE);
    await press(page, 'Make up March 11');
    await page.getByRole('button', { name: 'Pay 10 points' }).click({ force: true });
    await shows(part(page, 'offer'), 'You have 100 points. 1 make-up left this month.');

    await change(member, { makeUp: { price: 80 } });
    await confirm(page, 'Pay 10 points');
    await shows(page.getByRole('alert'), 'The price has changed. You were not charged.');
    expect((await member.get()).points).toBe(100);
    await confirm(page, 'Pay 80 points');
    await shows(part(page, 'calendar'), 'You have used all make-ups for this month.');
    expect(await page.locator('[data-day]').count()).toBe(0);
    expect((await member.get()).points).toBe(20);
  });

  test('on the 1st the whole repair is offered, and what it brought still shows after a reload', async () => {
    const member = await memberWith(['2026-03-29'], '2026-04-01', {
      rewards: { cycle: [100], milestones: [{ streak: 3, points: 7, item: 'badge' }] },
    });
    const page = await widgetFor(member);
    await shows(part(page, 'repair'), 'Make up March 30 and March 31 for a 3-day streak.');
    await press(page, 'Last month: make up March 30 and March 31');
    await page.getByRole('button', { name: 'Make up March 31', exact: true }).waitFor();
    await press(page, 'Repair streak');
    await confirm(page, 'Pay 20 points');
    const told = 'You made up March 30 and March 31, which earned 7 points and badge.';
    await shows(status(page), told);
    await set(page, 'token', await mint(member));
    await shows(status(page), told);
    expect(await member.get()).toMatchObject({ streak: { current: 3 }, points: 87 });
  });

  test('too few points are told before paying, and a card pays instead', async () => {
    const member = await memberWith(['2026-03-10'], '2026-03-12', {
      rewards: { cycle: [{ points: 1, makeUpCards: 1 }] },
    });
    const page = await widgetFor(member, { locale: 'zh-CN' });
    await press(page, '补签3月11日');
    await shows(part(page, 'offer'), '积分不足。当前有 1 积分。');
    await confirm(page, '使用 1 张补签卡（共 1 张）');
    await shows(status(page), '已补签3月11日');
    expect(await member.get()).toMatchObject({ streak: { current: 2 }, points: 1 });
  });

  test('with a time zone, today is not for sale, and the day that is shown as missed can be bought', async () => {
    const member = await memberWith(['2026-03-08'], '2026-03-11T01:00:00Z', RICH);
    const page = await widgetFor(member, { attributes: { 'time-zone': 'America/New_York' } });
    await shows(page.locator('[aria-current=date]'), /^10$/);
    expect(await page.locator('[data-day]').allInnerTexts()).toEqual(['9']);
    expect(await part(page, 'repair').count()).toBe(0);
    await press(page, 'Make up March 9');
    await confirm(page, 'Pay 10 points');
    await shows(status(page), 'You made up March 9.');
    await press(page, 'Check in');
    await shows(part(page, 'streak'), /^3$/);
    expect(await member.get()).toMatchObject({ timeZone: 'America/New_York', today: '2026-03-10' });
  });
});

describe('tokens', () => {
  test('after another sign-in and a refresh a tap is the new user’s, and a sign-out clears the card', async () => {
    const ann = await memberWith(['2026-03-09'], '2026-03-10');
    const bob = ann.program.user('bob');
    const page = await widgetFor(ann);
    shop.signedIn = bob;
    await refresh(page);
    expect(await part(page, 'streak').textContent()).toBe('0');
    await press(page, 'Check in');
    await shows(status(page), 'You earned');
    expect([(await ann.get()).checkedInToday, (await bob.get()).checkedInToday]).toEqual([false, true]);

    shop.signedIn = undefined;
    await refresh(page);
    await shows(part(page, 'card'), /^Your session has ended/);
  });

  test('what one user confirmed is never bought with the next one’s token', async () => {
    const ann = await memberWith(['2026-03-09'], '2026-03-10', { freezes: { price: 1 } });
    const bob = ann.program.user('bob');
    await bob.request('points', { amount: 50, reason: 'Welcome' });
    const page = await widgetFor(ann);
    await press(page, 'Buy a freeze');
    shop.signedIn = bob;
    await ann.program.setClock('2026-03-10T14:00:00Z');
    await confirm(page, 'Pay 1 point');
    await shows(part(page, 'points'), /^50$/);
    expect([(await ann.get()).freezes, (await bob.get()).freezes]).toEqual([0, 0]);
  });

  test('an expired token is announced, a new one takes over, and a key in its place is never sent', async () => {
    const member = await newMember();
    const page = await widgetFor(member, { attributes: { token: await mint(member) } });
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
    await shows(part(page, 'streak'), /^1$/);

    const sent = [];
    page.on('request', (request) => sent.push(request.headers().authorization));
    await page.evaluate("document.querySelector('daymark-check-in').getToken = undefined");
    await set(page, 'token', ADMIN_KEY);
    await page.getByRole('alert').waitFor();
    expect(sent).not.toContain(`Bearer ${ADMIN_KEY}`);
  });
});
