import fc from 'fast-check';
import * as any from './arbitraries';
import { play } from './play';
import { RulesProgram } from './rules-subject';

test('the rules agree with a list of days, across zones, clock changes and changes of settings', async () => {
  const property = fc.asyncProperty(any.settings, any.start, any.plan, async (settings, start, plan) => {
    await play(new RulesProgram(settings, start), settings, start, plan);
  });
  await fc.assert(property, {
    seed: Number(process.env.MODEL_SEED ?? 20_261_231),
    numRuns: 12 * Number(process.env.MODEL_RUNS ?? 25),
  });
});
