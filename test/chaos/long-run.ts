// Run by `npm run chaos`, which passes the plan.
import { Rig } from './rig';
import { runChaos } from './run';
import { summaryOf } from './summary';

const DAY_MS = 86_400_000;
const plan = JSON.parse(process.env.CHAOS_PLAN);
const rig = new Rig();

beforeAll(() => rig.start());
afterAll(() => rig.stop());

test(
  `the promises hold with seed ${plan.seed}`,
  async () => {
    const onFault = (name, number, acknowledged) =>
      process.stderr.write(
        `Fault ${number}, after ${Math.round(process.uptime())} s and ${acknowledged} requests: ${name}\n`,
      );
    const report = await runChaos(rig, { ...plan, onFault });
    process.stdout.write(`\n${summaryOf(report)}\n\n`);
    expect(report.violations.length).toBe(0);
  },
  DAY_MS,
);
