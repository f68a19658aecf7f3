import { Bench } from '../bench';
import { Crowd, idOf } from '../load/wrk';
import { inRounds, report } from '../report';
import { deliveriesPerSecond } from './events';

const PROGRAM = 'history';
/** More than a webhook with the default `maxInFlight` can send in a measurement. */
const BACKLOG = 60_000;

/** Members with a streak of three that reaches into an archived month, two missed days, and yesterday. */
async function withHistory(bench: Bench, members: number): Promise<void> {
  await bench.createProgram(PROGRAM, '2027-01-30T00:00:00Z', { makeUp: { price: 1 } });
  for (const day of ['01-30', '01-31', '02-01', '02-04']) {
    await bench.timePassed(PROGRAM, `2027-${day}T00:10:00Z`);
    await bench.daymark.checkInAll(PROGRAM, 0, members, idOf);
  }
  await bench.daymark.runJob(PROGRAM, 'archive');
  await bench.timePassed(PROGRAM, '2027-02-05T00:10:00Z');
  await bench.nightlyVerified();
}

/** What MySQL decides, and webhooks, as a share of plain check-ins. */
export async function measureWork(bench: Bench): Promise<void> {
  const { members } = bench.options;
  await withHistory(bench, members);
  const loadOf = (route: string, body?: object): ((seconds?: number) => Promise<number>) => {
    const crowd = new Crowd(members, route !== 'points');
    return async (seconds = bench.options.seconds) =>
      (await bench.load(PROGRAM, crowd, { path: `/users/{user}/${route}`, body, seconds })).perSecond;
  };
  const loads = {
    'check-ins': loadOf('check-ins'),
    grants: loadOf('points', { amount: 5, reason: 'Gift' }),
    spends: loadOf('points', { amount: -1, reason: 'Order' }),
    'make-ups': loadOf('make-ups', { day: '2027-02-02' }),
    'late check-ins': loadOf('check-ins', { at: '2027-02-03T12:00:00Z' }),
  };
  // Gives the compiler time with each route.
  for (const load of Object.values(loads)) await load();

  await bench.createProgram('hooked');
  let round = 0;
  const webhooks = (): Promise<number> => deliveriesPerSecond(bench, BACKLOG * round++, BACKLOG);
  const rates = await inRounds(bench.options.rounds, { ...loads, webhooks });
  for (const [name, value] of Object.entries(rates)) report(`A second: ${name}`, value);
  const goals = { grants: 0.2, spends: 0.2, 'make-ups': 0.15, 'late check-ins': 0.2, webhooks: 0.2 };
  for (const [name, atLeast] of Object.entries(goals)) {
    report(`Share of plain check-ins: ${name}`, rates[name as keyof typeof goals] / rates['check-ins'], { atLeast });
  }
}
