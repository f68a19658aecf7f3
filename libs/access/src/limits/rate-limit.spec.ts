import { RateLimit } from './rate-limit';

const takeMany = (limit, count, now) => Array.from({ length: count }, () => limit.take('a', now));

test("a minute's amount passes at once, and then comes back evenly", () => {
  const limit = new RateLimit(3);
  expect(takeMany(limit, 5, 0)).toEqual([0, 0, 0, 20, 20]);
  expect(limit.take('a', 19_500)).toBe(1);
  expect(takeMany(limit, 2, 20_001)).toEqual([0, 20]);
});

test("a long pause saves up no more than a minute's amount", () => {
  const limit = new RateLimit(2);
  limit.take('a', 0);
  expect(takeMany(limit, 3, 3_600_000)).toEqual([0, 0, 30]);
});

test('a full table forgets the quietest client, not one that is being refused', () => {
  const limit = new RateLimit(1, 2);
  expect(['a', 'b', 'a', 'c', 'a', 'b'].map((client) => limit.take(client, 0))).toEqual([0, 0, 60, 0, 60, 0]);
});
