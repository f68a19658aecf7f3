import { setImmediate as turn } from 'node:timers/promises';
import { KeyedTasks } from './keyed-tasks';

test("a key's failure is the task's until that key succeeds", async () => {
  const tasks = new KeyedTasks<string>();
  const run = async (key, work) => {
    tasks.start(key, AbortSignal.abort(), work);
    await turn();
  };
  await run('a', () => Promise.reject(new Error('broken')));
  await run('b', () => Promise.resolve());
  expect(() => tasks.throwIfFailing()).toThrow('broken');
  await run('a', () => Promise.resolve());
  expect(() => tasks.throwIfFailing()).not.toThrow();
});
