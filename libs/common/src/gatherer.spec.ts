import { setImmediate as tick } from 'node:timers/promises';
import { Unavailable } from './errors';
import { Gatherer } from './gatherer';

/** Doubles numbers, and fails a run that has a 0. */
function doubler(limits = { perRun: 3, waiting: 5 }) {
  const runs = [];
  const gatherer = new Gatherer(async (items: number[]) => {
    runs.push(items);
    await tick();
    if (items.includes(0)) throw new Error('zero');
    return items.map((item) => 2 * item);
  }, limits);
  return { runs, add: (item, key = 'a') => gatherer.add(key, item).catch((error) => error) };
}

test('callers of one key share runs of a bounded size, and each gets its own result', async () => {
  const { runs, add } = doubler();
  expect(await Promise.all([add(1), add(2), add(9, 'b'), add(3), add(4)])).toEqual([2, 4, 18, 6, 8]);
  expect(runs).toEqual([[1, 2, 3], [9], [4]]);
});

test('callers who come during a run share the next, which outlives a failure', async () => {
  const { runs, add } = doubler();
  const first = [add(0), add(1)];
  await tick();
  expect(await Promise.all([...first, add(2), add(3)])).toEqual([new Error('zero'), new Error('zero'), 4, 6]);
  expect(await add(4)).toBe(8);
  expect(runs).toEqual([[0, 1], [2, 3], [4]]);
});

test('only so many wait', async () => {
  const { add } = doubler({ perRun: 1, waiting: 2 });
  expect(await Promise.all([add(1), add(2), add(3)])).toEqual([2, 4, expect.any(Unavailable)]);
});
