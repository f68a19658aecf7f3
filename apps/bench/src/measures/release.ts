import { Bench } from '../bench';
import { Crowd, idOf, type Load } from '../load/wrk';
import { median, report } from '../report';

const WARM_UP_SECONDS = 10;

type Measure = (seconds: number) => Promise<number>;

/** Plain check-ins against those of another version, each on stores of its own. */
export async function measureRelease(bench: Bench): Promise<void> {
  const { options } = bench;
  const { against, members } = options;
  if (!against) throw new Error('Name a built checkout of the other version with --against.');

  const compareWith = async (other: Bench): Promise<void> => {
    const compare = async (
      name: string,
      program: string,
      crowdOf: () => Crowd,
      load?: Partial<Load>,
    ): Promise<void> => {
      const measureOn = (side: Bench): Measure => {
        const crowd = crowdOf();
        return async (seconds) => (await side.load(program, crowd, { ...load, seconds })).perSecond;
      };
      const ratios = await inPairs(bench, measureOn(bench), measureOn(other));
      report(`${name} / the other version`, median(ratios), { atLeast: 1 });
    };
    for (const side of [bench, other]) {
      for (const program of ['new', 'batch']) await side.createProgram(program);
      await side.createProgram('returning', '2027-01-20T06:00:00Z');
      await side.daymark.checkInAll('returning', 0, members, idOf);
      await side.timePassed('returning', '2027-01-21T00:10:00Z');
      await side.nightlyVerified();
    }
    await compare('Check-ins of new members', 'new', () => new Crowd());
    await compare('Check-ins of returning members', 'returning', () => new Crowd(members, true));
    await compare('Batches of 100', 'batch', () => new Crowd(), { path: '/check-ins', status: 200, batchSize: 100 });
  };
  await Bench.use(options, compareWith, against);
}

/** Each run follows one of the other side's, since a side that runs twice in a row is faster the second time. */
async function inPairs({ options: { rounds, seconds } }: Bench, own: Measure, other: Measure): Promise<number[]> {
  for (const measure of [own, other]) await measure(WARM_UP_SECONDS);
  const ratios: number[] = [];
  for (let round = 0; round < rounds; round++) ratios.push((await own(seconds)) / (await other(seconds)));
  console.error(`  pairs: ${ratios.map((ratio) => ratio.toFixed(2)).join(', ')}`);
  return ratios;
}
