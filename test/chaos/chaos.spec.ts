import { violationsIn, type Evidence } from './checker';
import { FAULTS } from './faults';
import { FORGERIES } from './forgeries';
import { Rig } from './rig';
import { runChaos } from './run';

const TIMEOUT_MS = 300_000;
const rig = new Rig();
let evidence: Evidence;

beforeAll(() => rig.start(), TIMEOUT_MS);
afterAll(() => rig.stop());

test(
  'through one fault of each kind, nothing is lost, paid twice or overdrawn',
  async () => {
    // This seed starts a replica midway and last. Expiries are then booked amid the faults, and need no wait after them.
    const report = await runChaos(rig, { seed: 47, faults: Object.keys(FAULTS).length, requests: 4000 });
    ({ evidence } = report);
    expect(report.violations.slice(0, 10)).toEqual([]);
    expect(Object.keys(report.entries)).toEqual(
      expect.arrayContaining(['daily', 'outage', 'milestone', 'monthly', 'grant', 'spend', 'freeze']),
    );
    expect(Object.keys(report.entries)).toEqual(
      expect.arrayContaining(['refund', 'revoke', 'merge', 'block', 'expiry']),
    );
    expect(evidence.ending.items).toMatchObject([{ stock: 25, given: 25 }]);
  },
  TIMEOUT_MS,
);

test.each(Object.entries(FORGERIES))('the checker finds %s', (_, { rule, says, forge }) => {
  const forged = structuredClone(evidence);
  forge(forged);
  expect(violationsIn(forged)).toContainEqual({ rule, detail: expect.stringContaining(says) });
});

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

test(
  'if a Redis that is ahead of MySQL is thrown away, the checker finds lost check-ins',
  async () => {
    const plan = { seed: 1, faults: 1, requests: 300, kinds: ['MySQL rolled back'], recovery: false } as const;
    const { violations } = await runChaos(rig, plan);
    expect(violations).toContainEqual({ rule: 'lost', detail: expect.stringContaining('after checked_in') });
  },
  TIMEOUT_MS,
);
