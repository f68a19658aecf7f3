import { Redis } from 'ioredis';
import { checkInByRecipe } from '../baselines/recipe';
import type { Bench } from '../bench';
import { idOf } from '../load/wrk';
import { report } from '../report';

const FULL_MONTH_MEMBERS = 20_000;
const RECIPES_AT_ONCE = 2000;

/** Fills a program's top lists, so that they count. */
async function readBoards(bench: Bench, program: string): Promise<void> {
  for (const board of ['streak', 'month', 'total'])
    await bench.daymark.call('GET', `/programs/${program}/leaderboards/${board}`);
}

export async function measureSize(bench: Bench): Promise<void> {
  await measureFullMonth(bench);
  const { members } = bench.options;
  const before = await bench.redisBytes();
  await bench.createProgram('size', '2027-01-20T06:00:00Z');
  await bench.daymark.checkInAll('size', 0, members, idOf);
  await readBoards(bench, 'size');
  const after = await bench.redisBytes();
  report(`Redis bytes a member, at ${members}`, (after - before) / members, { atMost: 40 });

  const redis = new Redis(bench.recipeUrl, { enableAutoPipelining: true });
  for (let first = 0; first < members; first += RECIPES_AT_ONCE) {
    const length = Math.min(RECIPES_AT_ONCE, members - first);
    await Promise.all(Array.from({ length }, (_, index) => checkInByRecipe(redis, idOf(first + index))));
  }
  redis.disconnect();
  report('Redis bytes a member: recipe', ((await bench.redisBytes()) - after) / members);
}

/** Day by day, as rows really grow. It runs first, so that the tables hold nothing else. */
async function measureFullMonth(bench: Bench): Promise<void> {
  await bench.createProgram('month', '2027-01-01T00:00:00Z');
  for (let day = 1; day <= 31; day++) {
    await bench.daymark.setClock('month', new Date(Date.UTC(2027, 0, day)).toISOString());
    await bench.daymark.checkInAll('month', 0, FULL_MONTH_MEMBERS, idOf);
  }
  await bench.query('ANALYZE TABLE user_sign');
  const [table] = await bench.query<{ bytes: number }>(
    "SELECT data_length + index_length AS bytes FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = 'user_sign'",
  );
  report('user_sign bytes for a full month', (table?.bytes ?? NaN) / FULL_MONTH_MEMBERS, { atMost: 300 });
}
