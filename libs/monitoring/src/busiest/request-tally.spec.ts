import { HeavyHitters } from './heavy-hitters';
import { RequestTally } from './request-tally';

function seededTally(seed = 1) {
  return new RequestTally(() => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647);
}

/** Returns how many of the requests were sampled. */
function drive(tally: RequestTally, seconds: number, perSecond: number, keyOf: (request: number) => string) {
  let samples = 0;
  for (let request = 0; request < seconds * perSecond; request++) {
    if (tally.takesSample()) {
      tally.add(keyOf(request));
      samples++;
    }
    if ((request + 1) % perSecond === 0) tally.endSecond();
  }
  return samples;
}

test('a quiet minute is counted exactly, also after a rush', () => {
  const tally = seededTally();
  drive(tally, 10, 20_000, (request) => `rush-${request}`);
  tally.endSecond();
  drive(tally, 60, 50, (request) => (request % 10 === 0 ? 'busy' : `other-${request}`));
  expect(tally.top(2)).toEqual([
    ['busy', 300],
    [expect.any(String), 1],
  ]);
});

test.each([1, 2, 3])('under load few requests are looked at, and a user with 1%% stands out (seed %i)', (seed) => {
  const tally = seededTally(seed);
  const samples = drive(tally, 60, 20_000, (request) => (request % 100 === 0 ? 'busy' : `other-${request}`));
  const [[busiest, requests], [, runnerUp]] = tally.top(2);

  expect(samples).toBeLessThan(1_200_000 / 25);
  expect(busiest).toBe('busy');
  expect(Math.abs(requests / 12_000 - 1)).toBeLessThan(0.25);
  expect(runnerUp).toBe(1);
});

test('a request shows for a minute, and is gone ten seconds later', () => {
  const tally = seededTally();
  drive(tally, 1, 5, () => 'early');
  for (let second = 1; second < 60; second++) tally.endSecond();
  expect(tally.top(1)).toEqual([['early', 5]]);
  for (let second = 0; second < 10; second++) tally.endSecond();
  expect(tally.top(1)).toEqual([]);
});

test('the table never outgrows its capacity, and keeps a frequent key that comes late', () => {
  const hitters = new HeavyHitters(64);
  let largest = 0;
  for (let i = 0; i < 10_000; i++) {
    hitters.add(i >= 5000 && i % 5 === 0 ? 'late' : `other-${i >> 1}`, 1);
    largest = Math.max(largest, hitters.counts.size);
  }
  expect(largest).toBe(64);
  expect(hitters.counts.get('late')).toBeGreaterThanOrEqual(1000 - 10_000 / 32);
  expect(hitters.counts.get('late')).toBeLessThanOrEqual(1000);
});
