import { Bench } from '../bench';
import { Crowd, idOf } from '../load/wrk';
import { inRounds, report } from '../report';

/** As in requests.lua. */
const PROGRAMS = 1000;

/** One check-in in ten thousand wins an item with a stock, and one in a hundred an item without. */
const DRAW = {
  oneOf: [
    { weight: 1, points: 0, item: 'phone' },
    { weight: 100, points: 1, item: 'coupon' },
    { weight: 9899, points: 2 },
  ],
};
const EVERY_FEATURE = {
  points: { expire: { endOf: 'year', after: 1 } },
  rewards: {
    cycleBy: 'month',
    cycle: [1, DRAW, 3, 4, 5, 6, { points: 10, item: 'coupon', freezes: 1 }],
    newcomer: [50],
    milestones: [
      { streak: 30, points: 100 },
      { streak: 7, repeat: 'every', points: 20 },
      { total: 100, points: 500 },
    ],
    weekly: [{ days: 5, points: 20 }],
    monthly: [{ days: 'all', points: 200, makeUpCards: 1 }],
    boosts: [{ name: 'Thursday', weekdays: ['thu'], multiplier: 1.5 }],
  },
  items: { phone: { stock: 100 } },
  freezes: { earnEvery: 7 },
};

/** What a program's settings, and the number of programs, do to the rate of check-ins. */
export async function measureSettings(bench: Bench): Promise<void> {
  const { members } = bench.options;
  for (const [id, settings] of Object.entries({ plain: {}, rich: EVERY_FEATURE })) {
    await bench.createProgram(id, '2027-01-20T06:00:00Z', settings);
    await bench.daymark.checkInAll(id, 0, members, idOf);
    await bench.timePassed(id, '2027-01-21T00:10:00Z');
  }
  await bench.nightlyVerified();
  const loadOf =
    (program: string, crowd: Crowd) =>
    async (seconds = bench.options.seconds): Promise<number> =>
      (await bench.load(program, crowd, { seconds })).perSecond;
  const inTurn = async <Name extends string>(
    loads: Record<Name, (seconds?: number) => Promise<number>>,
  ): Promise<Record<Name, number>> => {
    for (const load of Object.values<(typeof loads)[Name]>(loads)) await load(2);
    return inRounds(bench.options.rounds, loads);
  };
  const { plain, rich } = await inTurn({
    plain: loadOf('plain', new Crowd(members, true)),
    rich: loadOf('rich', new Crowd(members, true)),
  });
  report('Check-ins with every feature on / plain', rich / plain, { atLeast: 0.9 });

  await bench.createProgram('one');
  for (let number = 0; number < PROGRAMS; number++) await bench.createProgram(`p${number}`);
  const { one, many } = await inTurn({ one: loadOf('one', new Crowd()), many: loadOf('p{program}', new Crowd()) });
  report(`Check-ins over ${PROGRAMS} programs / in one`, many / one);
}
