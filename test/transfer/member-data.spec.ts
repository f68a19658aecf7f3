import { until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();

async function memberWithHistory(userId) {
  const program = await service.api.createProgram({
    clock: '2025-01-01T00:00:00Z',
    rewards: { milestones: [{ streak: 2, points: 9 }] },
  });
  await program.checkInDaily([userId, 'other'], '2025-01-30', '2025-01-31');
  await program.user(userId).request('freezes', { free: true });
  await program.checkInDaily([userId, 'other'], '2026-05-01', '2026-05-01');
  await program.runJob('archive');
  return program.user(userId);
}

test('an export has every day and entry, from both month tables', async () => {
  const ann = await memberWithHistory('ann');
  expect(await ann.get('/export')).toEqual({
    member: await ann.get(),
    days: [
      { day: '2025-01-30', state: 'checked' },
      { day: '2025-01-31', state: 'checked' },
      { day: '2025-02-01', state: 'frozen' },
      { day: '2026-05-01', state: 'checked' },
    ],
    ledger: await ann.ledger(),
    events: (await ann.program.get('/events')).items.filter(({ userId }) => userId === 'ann'),
    readMarks: [],
    campaigns: [],
  });
});

test('an erasure reaches both stores, the boards and the feed, and the user can start again', async () => {
  const eve = await memberWithHistory('eve');
  const { deployment } = service;
  expect([(await eve.send('DELETE', '')).status, (await eve.send('DELETE', '')).status]).toEqual([204, 204]);

  expect(await eve.get('/export')).toMatchObject({
    member: { firstDay: null, points: 0 },
    days: [],
    ledger: [],
    events: [],
  });
  for (const table of ['member', 'user_sign', 'user_sign_history', 'ledger']) {
    expect(await deployment.value(`SELECT COUNT(*) FROM ${table} WHERE user_id = 'eve'`)).toBe(0);
  }
  const buckets = await Promise.all((await deployment.keys('*:p*:*:m*')).map((key) => deployment.redis.hkeys(key)));
  expect(buckets.flat()).toContain('other');
  expect(buckets.flat()).not.toContain('eve');
  expect(new Set((await eve.program.get('/events')).items.map(({ userId }) => userId))).toEqual(new Set(['other']));
  await until(async () =>
    expect((await eve.program.get('/leaderboards/total')).items).toEqual([{ rank: 1, userId: 'other', value: 3 }]),
  );
  expect((await eve.checkIn()).body).toMatchObject({ status: 'checked_in', member: { totalDays: 1, points: 1 } });
});
