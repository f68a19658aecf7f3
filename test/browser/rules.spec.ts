import { RECIPES } from '../../apps/console/src/rules/recipes';
import { until } from '../support/api';
import { useService } from '../support/deployment';
import { HOSTILE_TEXT, panel, press, shows, signIn, submitDialog, useBrowser } from './browser';

const service = useService();
const open = useBrowser();
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2026-02-10T12:00:00Z', ...settings });
const visit = async (program, path = 'rules', { key = undefined, ...options } = {}) =>
  signIn(await open(`${service.api.url}/console/#/${program.id}/${path}`, options), key);
const field = (within, label) => within.getByLabel(label, { exact: true });
const news = (page) => panel(page, 'Saving').getByRole('status');
const saves = (program) => (url) => url.pathname === program.path && url.search === '';

async function save(page) {
  await press(page, 'Save');
  await shows(news(page), /^Saved$/);
}

/** Fills fields by their labels. A list stands for a choice. */
async function fill(within, values) {
  for (const [label, value] of Object.entries(values))
    await (Array.isArray(value) ? field(within, label).selectOption(value) : field(within, label).fill(value));
}

test('a manage key builds a scheme with every kind of setting, and sees what it pays', async () => {
  const program = await sandbox({ rewards: { cycle: [1, 2, 3] } });
  const before = await program.get('');
  const { key } = await service.api.ok('POST', '/v1/keys', { name: 'ops', access: 'manage', programs: [program.id] });
  const page = await visit(program, 'rules', { key });
  const [daily, preview] = [panel(page, 'Daily rewards'), panel(page, 'What 30 days pay')];
  await shows(preview, '60 points');
  expect(await page.getByRole('region', { name: /Milestones|Boosts|Items|bonuses/ }).count()).toBe(0);

  await fill(page, { 'A streak counts': ['week'], 'Check-ins needed in each': '2', 'A week starts on': ['sun'] });
  await fill(daily, { 'Kind 2': ['range'], 'Most 2': '8', 'Kind 3': ['draw'], 'Weight 3.1': '0.5' });
  await press(daily, 'Add a prize');
  await press(daily, 'Give an item or cards too 3.2');
  await fill(daily, { 'Item code 3.2': 'a cup', 'Make-up cards 3.2': '1', 'The day is picked by': ['month'] });
  for (const extra of ["Newcomer's days", 'Milestones', 'Weekly bonuses', 'Monthly bonuses', 'Boosts'])
    await press(page, extra);
  await fill(panel(page, 'Milestones'), { 'Counts 1': ['total'], 'Reaches 1': '10', 'Pays 1': ['every'] });
  await fill(panel(page, 'Monthly bonuses'), { 'Goal 1': ['all'] });
  await fill(panel(page, 'Boosts'), { Multiplier: '1.5', From: '2026-03-20' });
  await fill(panel(page, 'Items'), { 'English name': HOSTILE_TEXT, 'Chinese name': '杯子', Stock: '3' });
  await page.getByRole('switch', { name: 'Expiry of points' }).press('Space');
  await shows(panel(page, 'Expiry of points'), 'through Dec 31, 2027');
  await page.getByRole('switch', { name: 'Freezes' }).press('Space');
  await shows(preview, `perhaps ${HOSTILE_TEXT} on day 3, 6, 9`);
  await shows(preview, 'Double weekend ×1.5 on day 21, 22, 28, 29');
  await save(page);

  expect(await program.get('')).toEqual({
    ...before,
    streakBy: { period: 'week', days: 2 },
    weekStartsOn: 'sun',
    rewards: {
      ...before.rewards,
      cycleBy: 'month',
      cycle: [
        1,
        { min: 2, max: 8 },
        {
          oneOf: [
            { weight: 0.5, points: 3 },
            { weight: 1, points: 0, item: 'a cup', makeUpCards: 1 },
          ],
        },
      ],
      newcomer: [20],
      milestones: [{ total: 10, repeat: 'every', points: 50 }],
      weekly: [{ days: 5, points: 20 }],
      monthly: [{ days: 'all', points: 50 }],
      boosts: [{ name: 'Double weekend', multiplier: 1.5, from: '2026-03-20', weekdays: ['sat', 'sun'] }],
    },
    items: { 'a cup': { name: { en: HOSTILE_TEXT, zh: '杯子' }, stock: 3 } },
    points: { expire: { endOf: 'year', after: 1 } },
    freezes: { ...before.freezes, max: 0 },
  });
});

test('what is mistyped is marked and never saved, in Chinese on a phone', async () => {
  const program = await sandbox({ rewards: { monthly: [{ days: 20, points: 5 }] } });
  await program.checkInAll(['ann']);
  const before = await program.get('');
  const page = await visit(program, 'rules', { locale: 'zh-CN', viewport: { width: 360, height: 640 } });
  const [bar, first] = [panel(page, '保存'), field(panel(page, '每日奖励'), '积分 1')];
  await first.click();
  await page.mouse.wheel(0, 40);
  expect(await first.inputValue()).toBe('1');
  await first.fill('');
  await first.pressSequentially('2,5');
  await shows(bar, '每日奖励：请输入整数');
  const { y, height } = await bar.boundingBox();
  expect(y + height).toBeLessThanOrEqual(640);
  await first.fill('１');

  await field(panel(page, '月度奖励'), '天数 1').fill('32');
  await shows(panel(page, '月度奖励').getByRole('alert'), '不能大于 31');
  await press(page, '放弃修改');
  await field(page, '连签单位').selectOption('month');
  await shows(panel(page, '连签方式'), '活动已有成员，不能再修改');
  await press(page, '放弃修改');

  // Whichever part comes first, these keys make no date.
  await field(page, '结束日期').pressSequentially('0230');
  await shows(bar, '结束日期：请输入存在的日期');
  await press(page, '保存');
  await press(page, '放弃修改');

  await field(panel(page, '补签'), '可补签天数').fill('99999');
  await shows(bar, '补签 · 可补签天数：不能大于 3660');
  await page.getByRole('switch', { name: '补签' }).press('Space');
  const zone = page.getByRole('combobox', { name: '时区' });
  for (const city of ['Beijing', '上海']) {
    await zone.fill(city);
    await shows(page.getByRole('listbox'), /^Asia\/Shanghai/);
  }
  await zone.blur();
  await shows(bar, '尚未保存');
  await press(page, '保存');
  await shows(bar, '已保存');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  expect(await program.get('')).toEqual({
    ...before,
    timeZone: 'Asia/Shanghai',
    makeUp: { ...before.makeUp, maxPerMonth: 0 },
  });
});

test("a save reverts nobody's change, keeps what is typed meanwhile, and survives a lost answer", async () => {
  const program = await sandbox();
  const page = await visit(program);
  const first = field(page, 'Points 1');
  await first.fill('4');
  await page.getByRole('link', { name: 'Jobs' }).click();
  await page.goBack();
  // The other tab's save comes just before this one's.
  let beforeSave = () => service.api.ok('PATCH', program.path, { makeUp: { price: 30 } });
  let losesAnswer = false;
  await page.route(saves(program), async (route) => {
    if (route.request().method() !== 'PUT') return route.fallback();
    await beforeSave();
    const response = await route.fetch();
    await (losesAnswer ? route.abort() : route.fulfill({ response }));
  });
  await press(page, 'Save');
  await shows(panel(page, 'Saving'), /Not saved.+Make-ups · Price in points: 10 → 30/);
  expect((await program.get('')).rewards.cycle[0]).toBe(1);
  await press(page, 'Keep both');

  beforeSave = () => first.fill('5');
  await press(page, 'Save');
  await until(async () => expect((await program.get('')).rewards.cycle[0]).toBe(4));
  await shows(news(page), 'Not saved yet');
  expect(await first.inputValue()).toBe('5');

  [beforeSave, losesAnswer] = [async () => {}, true];
  await save(page);
  expect(await program.get('')).toMatchObject({ rewards: { cycle: [5, 2, 3, 4, 5, 6, 10] }, makeUp: { price: 30 } });
});

test('a sandbox starts from a recipe, goes back a revision, and hands its rules on', async () => {
  const page = await visit(service.api.program('daily'), 'items');
  const create = async (id, start, isSandbox) => {
    await press(page, 'New program');
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel(/^Id/).fill(id);
    await field(dialog, 'Start from').selectOption(start);
    await field(dialog, 'Sandbox').setChecked(isSandbox);
    await press(dialog, 'New program');
    return dialog;
  };
  await (await create('trial', 'draw', true)).waitFor({ state: 'detached' });
  const trial = service.api.program('trial');
  const recipe = await trial.get('');
  expect(recipe).toMatchObject(RECIPES.find(({ id }) => id === 'draw').settings);

  await service.api.ok('PATCH', trial.path, {
    rewards: { cycle: [{ item: 'phone' }] },
    items: { phone: { stock: 1 } },
  });
  await trial.checkInAll(['ann', 'bob']);
  await page.getByRole('link', { name: 'Items' }).click();
  await shows(panel(page, 'Given and left'), /A phonephone · 1 given · stock 1Run out/);
  await page.getByRole('link', { name: 'Revisions' }).click();
  await shows(
    page.getByRole('group', { name: 'Revision 2' }),
    /admin.+day 1: A draw: .+ → 0 points \+ phone.+stock: 3 → 1/,
  );
  await submitDialog(page, 'Go back to this');
  await shows(page.getByRole('group', { name: 'Revision 3' }), 'stock: 1 → 3');
  expect(await trial.get('')).toEqual(recipe);

  await shows((await create('trial', '', false)).getByRole('alert'), 'has this id already');
  await press(page, 'Cancel');
  await (await create('live', 'copy:trial', false)).waitFor({ state: 'detached' });
  expect(await service.api.program('live').get('')).toEqual({ ...recipe, id: 'live', clock: null });
  await submitDialog(page, 'Remove program', { Type: 'live' });
  await until(async () => expect((await service.api.send('GET', '/v1/programs/live')).status).toBe(404));
});
