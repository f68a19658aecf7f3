import { useService } from '../support/deployment';
import { figure, press, shows, signIn, startExampleApp, submitDialog, useBrowser } from './browser';

const service = useService({ env: { DAYMARK_CORS_ORIGINS: '*' } });
const open = useBrowser();

test('a sandbox from the console, a week in the widget with a day made up, and the same figures in the console', async () => {
  const admin = await signIn(await open(`${service.api.url}/console/`));
  await submitDialog(admin, 'New program', { Id: 'trial', Sandbox: true });
  await shows(admin.getByRole('heading', { level: 1 }), 'Rules');
  await admin.getByRole('link', { name: 'Keys' }).click();
  const key = await (await submitDialog(admin, 'Create key', { Name: 'shop' })).locator('code').textContent();
  await press(admin, 'Done');
  await admin.getByRole('link', { name: 'Overview' }).click();

  const app = await startExampleApp({ DAYMARK_URL: service.api.url, DAYMARK_KEY: key, DAYMARK_PROGRAM: 'trial' });
  try {
    const shop = await open(app.url);
    const days = [];
    for (let day = 1; day <= 7; day++) {
      days.push(await admin.locator('time').getAttribute('datetime'));
      await shop.reload();
      if (day !== 6) {
        await press(shop, 'Check in');
        await shows(shop.getByRole('status'), 'You earned');
      }
      if (day === 7) break;
      await press(admin, 'Next day');
      await admin.locator(`time:not([datetime="${days.at(-1)}"])`).waitFor();
    }
    await shows(shop.locator('[part=streak]'), /^1$/);
    if (days[5].slice(0, 7) !== days[6].slice(0, 7)) await press(shop, 'Previous month');
    await shop.locator(`[data-day="${days[5]}"]`).click();
    await press(shop, 'Pay 10 points');

    // Five days pay 1 to 5, the day after the gap pays 1, and the make-up costs 10.
    await shows(shop.locator('[part=streak]'), /^7$/);
    await shows(shop.locator('[part=points]'), /^6$/);
  } finally {
    app.stop();
  }

  await admin.getByRole('link', { name: 'Members' }).click();
  await admin.getByLabel('User id').fill('alice');
  await press(admin, 'Look up');
  await shows(figure(admin, 'Streak'), /^7 days$/);
  await shows(figure(admin, 'Points'), /^6$/);
  await shows(admin.getByRole('region', { name: 'Ledger' }), /Make-up.+for points · by shop \(user token\).+−10/);
  await admin.getByRole('img', { name: /Made up$/ }).waitFor();
  expect(await admin.getByRole('img', { name: /Checked in$/ }).count()).toBe(6);
});
