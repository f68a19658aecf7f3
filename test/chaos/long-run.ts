// Run by `npm run chaos`, which passes the plan.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { FAULTS } from './faults';
import { Rig } from './rig';
import { runChaos } from './run';
import { summaryOf } from './summary';

const DAY_MS = 86_400_000;
const plan = JSON.parse(process.env.CHAOS_PLAN);
const unknown = plan.kinds?.find((kind) => !Object.hasOwn(FAULTS, kind));
if (unknown !== undefined)
  throw new Error(`--only takes one of these, not "${unknown}": ${Object.keys(FAULTS).join(', ')}.`);
const rig = new Rig();

beforeAll(() => rig.start());
afterAll(() => rig.stop());

test(
  `the promises hold with seed ${plan.seed}`,
  async () => {
    let shown = 0;
    const onFault = (name, number, acknowledged, badAnswers) => {
      for (const answer of badAnswers.slice(shown)) process.stderr.write(`Wrong: ${answer}\n`);
      shown = badAnswers.length;
      const seconds = Math.round(process.uptime());
      process.stderr.write(`Fault ${number}, after ${seconds} s and ${acknowledged} requests: ${name}\n`);
    };
    const report = await runChaos(rig, { ...plan, onFault });
    process.stdout.write(`\n${summaryOf(report)}\n\n`);
    if (report.violations.length > 0) {
      const file = join(mkdtempSync(join(tmpdir(), 'daymark-chaos-')), 'report.v8');
      writeFileSync(file, serialize(report));
      process.stdout.write(`All requests, ledgers and violations are in ${file}, for v8.deserialize.\n\n`);
    }
    expect(report.violations.length).toBe(0);
  },
  DAY_MS,
);
