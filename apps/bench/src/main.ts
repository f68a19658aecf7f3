import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { serveBaseline, type BaselineKind } from './baselines/server';
import { Bench } from './bench';
import { measureImport, measureMigration } from './measures/data';
import { measureMidnight } from './measures/events';
import { measureExpiry } from './measures/expiry';
import { measureRelease } from './measures/release';
import { measureScale } from './measures/scale';
import { measureSettings } from './measures/settings';
import { measureSize } from './measures/size';
import { measureSpeed } from './measures/speed';
import { measureWork } from './measures/work';

const PARTS = {
  speed: measureSpeed,
  release: measureRelease,
  work: measureWork,
  settings: measureSettings,
  midnight: measureMidnight,
  expiry: measureExpiry,
  size: measureSize,
  scale: measureScale,
  import: measureImport,
  migration: measureMigration,
};

/** Some parts take fewer members, since each costs them several check-ins to set up. A close race needs many short rounds. */
const DEFAULTS: Partial<Record<keyof typeof PARTS, Partial<z.infer<typeof Options>>>> = {
  release: { rounds: 30, seconds: 3, members: 1_200_000 },
  work: { members: 600_000 },
  settings: { members: 600_000 },
  midnight: { members: 500_000 },
};

const count = (byDefault: number): z.ZodType<number> => z.coerce.number().int().min(0).default(byDefault);
const Options = z.object({
  rounds: count(3),
  seconds: count(5),
  holdSeconds: count(120),
  members: count(1_000_000),
  scaleMembers: count(10_000_000),
  against: z.string().refine(existsSync, 'is no folder').optional(),
});
const Parts = z.array(z.enum(Object.keys(PARTS) as (keyof typeof PARTS)[]));

async function run(): Promise<void> {
  if (spawnSync('wrk', ['--version']).error)
    throw new Error('The benchmark needs wrk: apt-get install wrk, or brew install wrk.');
  const flags = Object.fromEntries(Object.keys(Options.shape).map((name) => [name, { type: 'string' } as const]));
  const { values, positionals } = parseArgs({ options: flags, allowPositionals: true });
  console.log(`${cpus().length} × ${cpus()[0]?.model ?? 'CPU'}, Node ${process.versions.node}`);
  for (const part of Parts.parse(positionals.length > 0 ? positionals : ['speed', 'work', 'size'])) {
    const options = Options.parse({ ...DEFAULTS[part], ...values });
    console.log(`${part}: ${JSON.stringify(options)}`);
    await Bench.use(options, PARTS[part]);
  }
}

const { BASELINE, STORE_URL = '' } = process.env;
(BASELINE ? serveBaseline(BASELINE as BaselineKind, STORE_URL) : run()).catch((error: unknown) => {
  console.error(error instanceof z.ZodError ? z.prettifyError(error) : error);
  process.exit(1);
});
