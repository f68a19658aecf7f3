import { until } from '../support/api';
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

const service = useService();
const open = useBrowser();
const sandbox = () => service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
const visit = async (program, path) => signIn(await open(`${service.api.url}/console/#/${program.id}/${path}`));
const completes = async (...dialog) => (await submitDialog(...dialog)).waitFor({ state: 'detached' });

test("support restores a streak and erases a member, and users' text stays text", async () => {
  const program = await sandbox();
  await program.checkInDaily([HOSTILE_ID], '2026-03-01', '2026-03-03');
  await program.checkInDaily([HOSTILE_ID], '2026-03-06', '2026-03-06');
  await program.checkInDaily([HOSTILE_ID], '2026-03-08', '2026-03-08');
  const page = await visit(program, '');
  await shows(figure(page, 'Check-ins today'), /^1$/);
  await page.getByRole('link', { name: HOSTILE_ID }).click();
  await shows(page.getByRole('heading', { level: 1 }), HOSTILE_ID);
  const endings = panel(page, 'Why streaks ended');
  await shows(endings, /A streak of 1 day.+Mar 7, 2026 had no.+3 daysLongest.+Mar 4, 2026 had no.+2 days were missed/);

  await completes(page, 'Make up the gap');
  await completes(page, 'Excuse days', { Reason: HOSTILE_TEXT });
  await shows(figure(page, 'Streak'), /^6 days$/);
  await shows(panel(page, 'Ledger'), HOSTILE_TEXT);
  await shows(page.locator('[part=streak]'), /^6$/);
  await completes(page, 'Take back');
  await shows(endings, 'Excuse taken back');

  const refused = await submitDialog(page, 'Take points', { Amount: '500', Reason: 'too much' });
  await shows(refused.getByRole('alert'), /points/);
  await press(refused, 'Cancel');
  await completes(page, 'Grant', { Amount: '500.00', Reason: 'sorry' });
  await shows(figure(page, 'Points'), /^508$/);
  expect(JSON.parse(await downloaded(page, 'Export')).member).toMatchObject({ userId: HOSTILE_ID, points: 508 });
  await completes(page, 'Erase', { 'Type the user id': HOSTILE_ID });
  await shows(page.getByRole('alert').first(), "This member's days, points and ledger have been removed.");
});

test('the ledger and the calendar follow a change that is made elsewhere', async () => {
  const program = await sandbox();
  const page = await visit(program, 'members/ann');
  await shows(panel(page, 'Ledger'), 'No entries.');
  await page.getByText('No days or points are stored under this id').waitFor();
  await program.checkInAll(['ann']);
  await program.user('ann').request('points', { amount: 130, reason: 'prize' });
  await shows(figure(page, 'Points'), /^131$/);
  await shows(panel(page, 'Ledger'), /prize.+\+130Daily reward.+\+1/);
  await page.getByRole('img', { name: 'Mar 1, 2026: Checked in' }).waitFor();
});

test('a grant whose answer is lost is paid once, through a reload and a second try in other words', async () => {
  const program = await sandbox();
  const page = await visit(program, 'members/ann');
  const restore = await loseAnswers(page, '**/points');
  const dialog = await submitDialog(page, 'Grant', { Amount: '100', Reason: 'sorry' });
  await shows(dialog.getByRole('alert'), 'This may have gone through');
  expect(await dialog.getByLabel('Amount').isDisabled()).toBe(true);
  await restore();
  await page.reload();

  await submitDialog(page, 'Grant', { Amount: '100', Reason: 'so sorry' });
  await shows(dialog.getByRole('alert'), 'settle that first');
  await press(dialog, 'Cancel');
  const notice = page.getByRole('alert').filter({ hasText: 'ann · +100 points · sorry' });
  await press(notice, 'Send again');
  await notice.waitFor({ state: 'detached' });
  expect((await program.user('ann').get()).points).toBe(100);
  await completes(page, 'Grant', { Amount: '100', Reason: 'sorry' });
  expect((await program.user('ann').get()).points).toBe(200);
});

test('a grant that hangs cannot be cancelled, gives up in time, and is not held up by reads that hang', async () => {
  const program = await sandbox();
  const page = await visit(program, 'members/ann');
  await shows(panel(page, 'Ledger'), 'No entries.');
  await page.clock.install();
  await page.route('**/points', (route) => route.fetch());
  const dialog = await submitDialog(page, 'Grant', { Amount: '100', Reason: 'sorry' });
  await shows(dialog.getByRole('status'), 'can no longer be cancelled');
  await page.keyboard.press('Escape');
  expect(await dialog.getByRole('button', { name: /Cancel|Close/, disabled: true }).count()).toBe(2);

  await page.route(/\/ledger\?/, () => {});
  await until(async () => {
    await page.clock.fastForward(15_000);
    expect(await dialog.getByRole('alert').allTextContents()).toEqual([expect.stringContaining('may have gone')]);
  });
  await page.unroute('**/points');
  await press(dialog, 'Send again');
  await dialog.waitFor({ state: 'detached' });
  expect((await program.user('ann').get()).points).toBe(100);
});

test('a make-up charges the price that it showed, or a card, and heads the ledger', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-03-01', '2026-03-01');
  await program.checkInDaily(['ann'], '2026-03-04', '2026-03-07');
  await ann.request('points', { amount: 100, reason: 'gift' });
  await program.setClock('2026-03-07T13:00:00Z');
  const page = await visit(program, 'members/ann');
  const dialog = page.getByRole('dialog');
  for (const gift of ['freeze', 'cards']) {
    await press(page.locator('#root'), 'Grant');
    await dialog.getByLabel('What').selectOption(gift);
    if (gift === 'cards') await dialog.getByLabel('Amount').fill('3');
    await press(dialog, 'Grant');
    await dialog.waitFor({ state: 'detached' });
  }
  await completes(page, 'Make up a day', { 'Use make-up cards': true, Reason: 'was ill', Note: 'T-1' });
  const newest = panel(page, 'Ledger').locator('div.users-text').first();
  await shows(newest, /^Make-up · was illFor Mar 2, 2026 · with a card.+Note: T-1$/);

  const raisePrice = async (route) => {
    await service.api.ok('PATCH', program.path, { makeUp: { price: 80 } });
    await route.continue();
  };
  await page.route('**/make-ups', raisePrice, { times: 1 });
  await submitDialog(page, 'Make up a day', { 'Charge 10 points': true });
  await shows(dialog.getByRole('alert'), /price/);
  await dialog.getByLabel('Charge 80 points (has 111)').check();
  await press(dialog, 'Make up a day');
  await shows(figure(page, 'Points'), /^31$/);
  expect(await ann.get()).toMatchObject({ freezes: 1, makeUpCards: 2, streak: { current: 7 } });
});

test('staff refund, merge, undo, move and block', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await program.checkInAll(['guest']);
  await program.checkInDaily(['ann'], '2026-03-02', '2026-03-02');
  await ann.send('PUT', '/time-zone', { timeZone: 'Europe/Paris' });
  await ann.request('points', { amount: 100, reason: 'gift' });
  await ann.request('points', { amount: -40, reason: 'mug' });
  const page = await visit(program, 'members/ann');
  await completes(page, 'Refund', { Reason: 'broken' });
  await shows(panel(page, 'Ledger'), /Refund · broken.+Mar 2, 2026, 13:00 UTC\+1\+40.+Refunded 40−40/);
  await completes(page, 'Revoke', { Reason: 'a mistake' });
  await completes(page, 'Merge', { 'Id of the other user': 'guest' });
  expect(await ann.get()).toMatchObject({ points: 2, streak: { current: 2 } });
  await completes(page, 'Undo check-in');
  await shows(figure(page, 'Today'), 'Not yet');

  await completes(page, 'Change zone', { 'Time zone': 'Asia/Shanghai' });
  await shows(page.getByRole('group', { name: 'Today' }), 'Asia/Shanghai');
  const tooSoon = await submitDialog(page, 'Change zone', { 'Time zone': 'Asia/Tokyo' });
  await shows(tooSoon.getByRole('alert'), 'stays in Asia/Shanghai');
  await press(tooSoon, 'Close');

  await completes(page, 'Block', { Reason: 'script' });
  await page.getByRole('alert', { name: 'Blocked · script' }).waitFor();
  await completes(page, 'Unblock');
  expect((await ann.get()).blocked).toBe(false);
});
