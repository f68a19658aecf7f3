import { FAULTS } from './faults';
import { Rig } from './rig';
import { runChaos } from './run';

const TIMEOUT_MS = 300_000;
const rig = new Rig();

beforeAll(() => rig.start(), TIMEOUT_MS);
afterAll(() => rig.stop());

test(
  'through one fault of each kind, nothing is lost, paid twice or overdrawn',
  async () => {
    const report = await runChaos(rig, { seed: 1, faults: Object.keys(FAULTS).length, requests: 4000 });
    expect(report.violations.slice(0, 10)).toEqual([]);
    expect(Object.keys(report.entries)).toEqual(
      expect.arrayContaining(['daily', 'outage', 'milestone', 'monthly', 'grant', 'spend', 'freeze']),
    );
  },
  TIMEOUT_MS,
);

test(
  'without the replay, the checker finds lost check-ins',
  async () => {
    const { violations } = await runChaos(rig, {
      seed: 1,
      faults: 1,
      requests: 100,
      kinds: ['Redis killed'],
      replay: false,
    });
    expect(violations).toContainEqual({ rule: 'lost', detail: expect.stringContaining('after queued') });
  },
  TIMEOUT_MS,
);
