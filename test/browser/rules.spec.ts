import { until } from '../support/api';
import { useService } from '../support/deployment';
import { HOSTILE_TEXT, press, shows, signIn, submitDialog, useBrowser } from './browser';

const service = useService();
const open = useBrowser();
const visit = async (program, path, { key = undefined, ...options } = {}) =>
  signIn(await open(`${service.api.url}/console/#/${program.id}/${path}`, options), key);
const panel = (page, name) => page.getByRole('region', { name, exact: true });

test('the editor previews, names a fault, and saves without touching the rest', async () => {
  const rewards = { cycle: [2, { min: 1, max: 3, item: HOSTILE_TEXT }], milestones: [{ streak: 30, points: 100 }] };
  const program = await service.api.createProgram({ clock: '2026-03-01T12:00:00Z', rewards, restDays: ['sun'] });
  const before = await program.get('');
  const page = await visit(program, 'rules');
  const preview = panel(page, 'What 30 days pay');
  await shows(preview, '145 – 175 points');
  await shows(preview, HOSTILE_TEXT);

  const first = panel(page, 'Daily rewards').getByLabel('Points 1');
  await first.clear();
  await first.pressSequentially('2.5');
  await shows(panel(page, 'Daily rewards').getByRole('alert'), 'Needs a whole number');
  await first.fill('4');
  await page.getByRole('link', { name: 'Jobs' }).click();
  await page.goBack();
  await shows(preview, '175 – 205 points');
  await press(page, 'Save');
  await page.getByText('Saved', { exact: true }).waitFor();
  expect(await program.get('')).toEqual({ ...before, rewards: { ...before.rewards, cycle: [4, rewards.cycle[1]] } });

  await shows((await submitDialog(page, 'New program', { Id: program.id })).getByRole('alert'), 'has this id already');
  await press(page, 'Cancel');
  await submitDialog(page, 'Remove program', { Type: program.id });
  await until(async () => expect((await service.api.send('GET', program.path)).status).toBe(404));
});
