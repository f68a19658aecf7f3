import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { serveBaseline, type BaselineKind } from './baselines/server';
import { Bench } from './bench';
import { measureImport, measureMigration } from './measures/data';
import { measureMidnight } from './measures/events';
import { measureExpiry } from './measures/expiry';
import { measureScale } from './measures/scale';
import { measureSettings } from './measures/settings';
import { measureSize } from './measures/size';
import { measureSpeed } from './measures/speed';
import { measureWork } from './measures/work';

const PARTS = {
  speed: measureSpeed,
  work: measureWork,
  settings: measureSettings,
  midnight: measureMidnight,
  expiry: measureExpiry,
  size: measureSize,
  scale: measureScale,
  import: measureImport,
  migration: measureMigration,
};

/** Parts that take fewer members unless told otherwise, since each member costs them several check-ins to set up. */
const MEMBERS: Partial<Record<keyof typeof PARTS, number>> = { work: 300_000, settings: 300_000, midnight: 500_000 };

const count = (byDefault: number): z.ZodType<number> => z.coerce.number().int().min(0).default(byDefault);
const Options = z.object({
  rounds: count(3),
  seconds: count(5),
  holdSeconds: count(120),
  members: count(1_000_000),
  scaleMembers: count(10_000_000),
});
const Parts = z.array(z.enum(Object.keys(PARTS) as (keyof typeof PARTS)[]));

async function run(): Promise<void> {
  if (spawnSync('wrk', ['--version']).error)
    throw new Error('The benchmark needs wrk: apt-get install wrk, or brew install wrk.');
  const flags = Object.fromEntries(Object.keys(Options.shape).map((name) => [name, { type: 'string' } as const]));
  const { values, positionals } = parseArgs({ options: flags, allowPositionals: true });
  console.log(`${cpus().length} × ${cpus()[0]?.model ?? 'CPU'}, Node ${process.versions.node}`);
  for (const part of Parts.parse(positionals.length > 0 ? positionals : ['speed', 'work', 'size'])) {
    const options = Options.parse({ members: MEMBERS[part], ...values });
    console.log(`${part}: ${JSON.stringify(options)}`);
    await Bench.use(options, PARTS[part]);
  }
}

const { BASELINE, STORE_URL = '' } = process.env;
(BASELINE ? serveBaseline(BASELINE as BaselineKind, STORE_URL) : run()).catch((error: unknown) => {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : error);
  process.exit(1);
});
