import { clockSkewMs } from './clock-skew';

test.each([
  ['a slow answer is no skew', 1000, 1010, 4000, 0],
  ['a slow question is no skew', 1000, 3990, 4000, 0],
  ['a clock that is ahead', 5000, 2000, 5100, 3000],
  ['a clock that is behind', 1000, 4100, 1100, -3000],
])('%s', (_, askedAt, serverTime, answeredAt, skew) => {
  expect(clockSkewMs(askedAt, serverTime, answeredAt)).toBe(skew);
});
