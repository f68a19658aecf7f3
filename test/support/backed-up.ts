import { Outbox } from '../../libs/member-store/src/outbox/outbox';
import { until } from './api';
import { backUpMysql } from './mysql-backup';
import { journalsEmptied } from './own-stores';

export const SETTINGS = { clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10, 20, 30, 40], outageMultiplier: 1 } };
export const MEMBERS = ['ann', 'bo', 'cy', 'guest'];

/** Four members with 10 points from 1 April, in a sandbox that stands at 2 April, and a backup of that. */
export async function backedUp(own, settings = {}) {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ ...SETTINGS, ...settings });
  await program.checkInAll(MEMBERS);
  await program.setClock('2026-04-02');
  const backUp = async () => {
    await journalsEmptied(replica);
    return backUpMysql(own.deployment.env.DATABASE_URL);
  };
  const restore = await backUp();
  const goBack = async (toBackup = restore) => {
    await journalsEmptied(replica);
    // Only the next round drops what is stored. Until then, the outbox would bring back more than the records do.
    await replica.app.get(Outbox).flushAll();
    await toBackup();
  };
  const [ann, bo, cy, guest] = MEMBERS.map((userId) => program.user(userId));
  return { replica, program, backUp, restore, goBack, ann, bo, cy, guest };
}

/** Verify waits for the recovery, and covers records, months, ledgers, boards, cohorts and the report. */
export async function expectSound(program) {
  expect(await until(() => program.runJob('verify'))).toMatchObject({ mismatches: 0, findings: [] });
}
