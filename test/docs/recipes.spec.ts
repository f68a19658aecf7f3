import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECIPES } from '../../apps/console/src/rules/recipes';
import { daysFrom } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const [, ...sections] = readFileSync(join(__dirname, '../../docs/recipes.md'), 'utf8').split('\n## ');

const recipes = sections.map((section) => ({
  title: section.split('\n')[0],
  settings: JSON.parse(/```json\n(.*?)```/s.exec(section)[1]),
  rows: section.match(/^\| \d.*/gm).map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  ),
}));

const goodsIn = ({ item, freezes, makeUpCards }) => [
  item,
  freezes && `${freezes} freeze`,
  makeUpCards && `${makeUpCards} card`,
];

test("they are the console's six recipes", () => {
  expect(recipes.map(({ title, settings: { timeZone, ...settings } }) => [title.split(' (')[0], settings])).toEqual(
    RECIPES.map(({ name, settings }) => [name[0], settings]),
  );
  expect(RECIPES).toHaveLength(6);
});

test.each(recipes)('$title pays what its table says', async ({ settings, rows }) => {
  const program = await service.api.createProgram({ ...settings, clock: '2027-01-01T00:00:00Z' });
  for (const [days, points, also, streak] of rows) {
    const [first, last = first] = days.split(' to ');
    const answers = [];
    for (const day of daysFrom(first, last)) {
      await program.setClock(day);
      answers.push((await program.user('ann').checkIn()).body);
    }
    const paid = answers.map(({ reward }) => reward.points);
    if (points.endsWith('each')) expect(points.match(/\d+/g).map(Number)).toEqual(expect.arrayContaining(paid));
    else expect(paid.join(', ')).toBe(points);

    const goods = answers.flatMap(({ reward }) => reward.parts.flatMap(goodsIn)).filter(Boolean);
    expect(also.startsWith('perhaps') ? ['', also.split(' ')[1]] : [also]).toContain(goods.join(', '));
    expect(answers.at(-1).member.streak.current).toBe(Number(streak));
  }
});
