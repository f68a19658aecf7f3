import { ProgramSettings } from '@daymark/program';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROW_WORDS } from '../../apps/console/src/errors/row-words';
import { describeSettings } from '../../apps/console/src/rules/changes/describe';
import { rebase } from '../../apps/console/src/rules/draft/compare';
import { RECIPES } from '../../apps/console/src/rules/recipes';
import { findZones } from '../../apps/console/src/ui/zone-search';

const settingsOf = (given) => ProgramSettings.parse({ timeZone: 'UTC', ...given });
const chinese = { t: (_, text) => text, number: String, date: String };

/** The value with one of its numbers, texts or switches changed, for each of them. */
function variantsOf(value) {
  if (typeof value === 'number') return [value + 1];
  if (typeof value === 'boolean') return [!value];
  if (typeof value === 'string') return /^\d|coupon|phone|badge/.test(value) ? [`${value}1`] : [];
  return Object.entries(value ?? {}).flatMap(([key, part]) =>
    variantsOf(part).map((variant) => Object.assign(structuredClone(value), { [key]: variant })),
  );
}

test.each(RECIPES)('any change to the recipe $id shows among the changes, under a name', ({ settings: given }) => {
  const settings = settingsOf({ streakBy: { period: 'month' }, ...given });
  const lines = describeSettings(settings, chinese);
  for (const name of lines.keys()) expect(name).toMatch(/^\p{Script=Han}/u);
  for (const variant of variantsOf(settings)) expect(describeSettings(variant, chinese)).not.toEqual(lines);
});

test('keeping both takes each setting from whoever changed it', () => {
  const base = settingsOf({ items: { cup: { stock: 1 }, hat: { stock: 1 } } });
  const mine = settingsOf({ lateDays: 1, makeUp: { price: 1 }, items: { hat: { stock: 1 } } });
  const theirs = settingsOf({ lateDays: 2, makeUp: { windowDays: 2 }, items: { ...base.items, pen: {} } });
  expect(rebase(base, mine, theirs)).toStrictEqual(
    settingsOf({ lateDays: 1, makeUp: { price: 1, windowDays: 2 }, items: { hat: { stock: 1 }, pen: {} } }),
  );
});

test.each([
  ['北京时间', 'Asia/Shanghai'],
  ['中国', 'Asia/Shanghai'],
  ['new york', 'America/New_York'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['挪威', 'Europe/Oslo'],
])('%s finds %s', (search, zone) => expect(findZones(search)).toContain(zone));

test("the fields that an import's remedies name are on its form", () => {
  const form = readFileSync(join(__dirname, '../../apps/console/src/import/options-form.tsx'), 'utf8');
  const templates = Object.values(ROW_WORDS).flatMap((words) => (typeof words === 'function' ? words({}) : words));
  const named = templates.join().match(/(?<=“)[A-Z\p{Script=Han}][^”]*/gu);
  expect(named).toEqual(expect.arrayContaining(['Date order', '日期顺序']));
  expect(named.filter((label) => !form.includes(`'${label}'`))).toEqual([]);
});
