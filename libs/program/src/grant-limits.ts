import { limitGrant, type Caller } from '@daymark/http';
import { multiply, rangeOf } from '@daymark/rules';
import type { Program } from './program';
import { toEntries } from './reward-steps';
import type { ProgramSettings } from './settings';

/** The most that a day can pay, with the largest boost. */
function largestDaily({ rewards: { cycle, newcomer, boosts } }: ProgramSettings): number {
  const most = Math.max(...toEntries([...cycle, ...newcomer]).map((entry) => rangeOf(entry).max));
  return multiply(most, Math.max(1, ...boosts.map(({ multiplier }) => multiplier)));
}

/** Every reward that the settings pay as one entry, by a name that stays when its amount changes. */
function rewardsIn(settings: ProgramSettings): Map<string, number> {
  const { milestones, weekly, monthly } = settings.rewards;
  return new Map([
    ['A daily reward', largestDaily(settings)],
    ...milestones.map(
      ({ streak, total, repeat = 'once', points }) =>
        [`The milestone at ${streak ?? `${total ?? 0} days`} (${repeat})`, points] as const,
    ),
    ...weekly.map(({ days, points }) => [`The weekly bonus at ${days}`, points] as const),
    ...monthly.map(({ days, points }) => [`The monthly bonus at ${days}`, points] as const),
  ]);
}

/** What the rules pay is no grant, but a key must not multiply it past its `maxGrant`. */
export function limitMultiplier(caller: Caller, { settings }: Program, multiplier = 1): void {
  if (caller.maxGrant === undefined || multiplier <= 1) return;
  const points = multiply(largestDaily(settings), multiplier);
  limitGrant(caller, points, 'With this multiplier, a day can pay');
}

/** A key must not raise a reward past its `maxGrant`. One that is already higher may stay. */
export function limitRewards(caller: Caller, was: ProgramSettings, now: ProgramSettings): void {
  const before = rewardsIn(was);
  for (const [name, points] of rewardsIn(now)) {
    if (points > (before.get(name) ?? 0)) limitGrant(caller, points, `${name} would pay`);
  }
}
