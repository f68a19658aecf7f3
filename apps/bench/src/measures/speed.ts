import { setTimeout as sleep } from 'node:timers/promises';
import type { Bench } from '../bench';
import { Crowd, idOf, type Outcome } from '../load/wrk';
import { inRounds, median, report } from '../report';

const BATCH = { path: '/check-ins', status: 200, batchSize: 100 };
const READ = { method: 'GET', status: 200 } as const;
const MEMBER = '/users/{user}';
const CALENDAR = `${MEMBER}/calendar/2027-01`;
const NIGHTLY_VERIFY_BEGUN_MS = 8000;

const rate = async (outcome: Promise<Outcome>): Promise<number> => (await outcome).perSecond;
const p99 = async (outcome: Promise<Outcome>): Promise<number> => (await outcome).p99Ms;

export async function measureSpeed(bench: Bench): Promise<void> {
  const { rounds, members } = bench.options;
  await bench.createProgram('returning', '2027-01-20T06:00:00Z');
  await bench.daymark.checkInAll('returning', 0, members, idOf);
  await bench.daymark.setClock('returning', '2027-01-21T00:10:00Z');
  await bench.createProgram('new');
  const [newcomers, returning, readers] = [new Crowd(), new Crowd(members), new Crowd(members)];
  // Gives the compiler time with each route.
  await bench.load('new', newcomers, { seconds: 3 });
  for (const path of [MEMBER, CALENDAR]) await bench.start('returning', readers, { ...READ, path, seconds: 1 });

  const rates = await inRounds(rounds, {
    empty: () => rate(bench.loadBaseline('empty')),
    new: () => rate(bench.load('new', newcomers)),
    recipe: () => rate(bench.loadBaseline('recipe')),
    returning: () => rate(bench.load('returning', returning)),
    stock: () => rate(bench.loadBaseline('stock')),
    row: () => rate(bench.loadBaseline('row')),
    member: () => rate(bench.start('returning', readers, { ...READ, path: MEMBER })),
    calendar: () => rate(bench.start('returning', readers, { ...READ, path: CALENDAR })),
    batch: () => rate(bench.load('new', newcomers, BATCH)),
  });
  for (const [name, value] of Object.entries(rates)) report(`A second: ${name}`, value);
  for (const kind of ['new', 'returning'] as const) {
    report(`Check-ins of ${kind} members / empty route`, rates[kind] / rates.empty, { atLeast: 0.4 });
    report(`Check-ins of ${kind} members / recipe on Fastify`, rates[kind] / rates.recipe, { atLeast: 1.2 });
    report(`Check-ins of ${kind} members / stock recipe`, rates[kind] / rates.stock, { atLeast: 3 });
    report(`Check-ins of ${kind} members / row per check-in`, rates[kind] / rates.row, { atLeast: 25 });
  }
  report('Batch route / empty route', rates.batch / rates.empty, { atLeast: 1 });
  report('Member reads / empty route', rates.member / rates.empty, { atLeast: 0.45 });
  report('Calendar reads / empty route', rates.calendar / rates.empty, { atLeast: 0.45 });

  const perSecond = rates.new / 2;
  const latencies = await inRounds(rounds, {
    daymark: () => p99(bench.load('new', newcomers, { perSecond })),
    recipe: () => p99(bench.loadBaseline('recipe', { perSecond })),
  });
  report(`p99 ms at ${Math.round(perSecond)} a second: Daymark`, latencies.daymark);
  report(`p99 ms at ${Math.round(perSecond)} a second: recipe`, latencies.recipe);
  report('p99 / recipe', latencies.daymark / latencies.recipe, { atMost: 1.5 });

  await measureHeld(bench, rates.new);

  await bench.daymark.settle();
  const alone = await rate(bench.load('new', newcomers));
  await bench.daymark.setClock('returning', '2027-01-21T06:00:00Z');
  await sleep(NIGHTLY_VERIFY_BEGUN_MS);
  report('Check-ins beside the nightly verify / alone', (await rate(bench.load('new', newcomers))) / alone);
}

/** Full load on a new program. Whatever MySQL is behind at the end is not counted. */
async function measureHeld(bench: Bench, burst: number): Promise<void> {
  const seconds = bench.options.holdSeconds;
  if (seconds === 0) return;
  await bench.createProgram('held');
  const running = bench.start('held', new Crowd(), { seconds });
  const lags: number[] = [];
  let backlog = 0;
  for (const end = performance.now() + (seconds - 1) * 1000; performance.now() < end;) {
    await sleep(1000);
    lags.push(await bench.daymark.metric('outbox_lag_seconds'));
    backlog = await bench.daymark.metric('outbox_backlog');
  }
  const held = (await running).perSecond - backlog / seconds;
  const quarter = Math.ceil(lags.length / 4);
  report(`A second, held for ${seconds} s and stored in MySQL`, held);
  report('Held / burst', held / burst, { atLeast: 0.6 });
  report('Outbox lag in seconds, median of the first quarter', median(lags.slice(0, quarter)));
  report('Outbox lag in seconds, median of the last quarter', median(lags.slice(-quarter)), { atMost: 1 });
}
