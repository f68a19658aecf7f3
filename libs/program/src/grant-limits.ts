import { limitGrant, type Caller } from '@daymark/http';
import type { Program } from './program';
import type { ProgramSettings } from './settings';

function largestDaily({ rewards }: ProgramSettings): number {
  const most = rewards.cycle.map((entry) =>
    typeof entry === 'number' ? entry : 'max' in entry ? entry.max : entry.points,
  );
  return Math.max(...most);
}

/** Every reward that the settings pay as one entry, by a name that stays when its amount changes. */
function rewardsIn(settings: ProgramSettings): Map<string, number> {
  const { milestones, monthly } = settings.rewards;
  return new Map([
    ['A daily reward', largestDaily(settings)],
    ...milestones.map(({ streak, points }) => [`The milestone at ${streak}`, points] as const),
    ...monthly.map(({ days, points }) => [`The monthly bonus at ${days}`, points] as const),
  ]);
}

/** What the rules pay is no grant, but a key must not multiply it past its `maxGrant`. */
export function limitMultiplier(caller: Caller, { settings }: Program, multiplier = 1): void {
  if (caller.maxGrant === undefined || multiplier <= 1) return;
  const points = Math.floor((largestDaily(settings) * Math.round(multiplier * 100)) / 100);
  limitGrant(caller, points, 'With this multiplier, a day can pay');
}

/** A key must not raise a reward past its `maxGrant`. One that is already higher may stay. */
export function limitRewards(caller: Caller, was: ProgramSettings, now: ProgramSettings): void {
  const before = rewardsIn(was);
  for (const [name, points] of rewardsIn(now)) {
    if (points > (before.get(name) ?? 0)) limitGrant(caller, points, `${name} would pay`);
  }
}
