import type { Redis } from 'ioredis';

const DAY_SECONDS = 86_400;

/** The usual recipe: a set for the day, a streak counter with a TTL, and a bitmap for the user's month. */
export async function checkInByRecipe(redis: Redis, userId: string): Promise<{ streak: number } | null> {
  const day = new Date().toISOString().slice(0, 10).replaceAll('-', '');
  const [daySet, counter] = [`sign:day:${day}`, `sign:streak:${userId}`];
  if (await redis.sismember(daySet, userId)) return null;
  await redis.sadd(daySet, userId);
  await redis.expire(daySet, 2 * DAY_SECONDS);
  const streak = await redis.incr(counter);
  await redis.expire(counter, 2 * DAY_SECONDS);
  await redis.setbit(`sign:${day.slice(0, 6)}:${userId}`, Number(day.slice(6)) - 1, 1);
  return { streak };
}
