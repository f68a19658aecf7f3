import { createRequire } from 'module';
import { parseArgs } from 'util';
import { bootstrap, ROOT } from './bootstrap.mjs';

const USAGE =
  'Usage: npm run chaos -- [--seed 1] [--faults 100] [--requests 200000] [--only <fault>]... [--no-replay] [--no-recovery]';
const DEFAULTS = { seed: 1, faults: 100, requests: 200_000 };

function readPlan() {
  const numbers = Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: String(value) }]);
  const switches = { 'no-replay': { type: 'boolean' }, 'no-recovery': { type: 'boolean' } };
  const only = { type: 'string', multiple: true };
  const { values } = parseArgs({ options: { ...Object.fromEntries(numbers), ...switches, only } });
  const plan = { kinds: values.only, replay: !values['no-replay'], recovery: !values['no-recovery'] };
  for (const name of Object.keys(DEFAULTS)) {
    if (!/^[1-9]\d{0,8}$/.test(values[name]))
      throw new Error(`--${name} must be a whole number from 1 to 999999999, not "${values[name]}".`);
    plan[name] = Number(values[name]);
  }
  return plan;
}

try {
  process.env.CHAOS_PLAN = JSON.stringify(readPlan());
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(2);
}

bootstrap();

// Jest loads the harness, which is TypeScript. The run starts its own stores, and needs none of the shared ones.
const require = createRequire(import.meta.url);
const { transform, moduleNameMapper, sandboxInjectedGlobals, testTimeout } = require('../jest.config.js');
const config = {
  rootDir: ROOT,
  roots: ['test/chaos'],
  testRegex: 'long-run\\.ts$',
  transform,
  moduleNameMapper,
  sandboxInjectedGlobals,
  testTimeout,
};
process.chdir(ROOT);
require('jest').run(['--runInBand', '--config', JSON.stringify(config)]);
