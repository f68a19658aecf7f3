import { Programs } from '@daymark/program';
import { useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const service = useService();
const USERS = ['1', '11', 'Ann', 'ann', '安', '%_\\', '😀'.repeat(32)];

async function filtered(program, query, limit) {
  const events = [];
  for (let cursor = ''; ;) {
    const page = await program.get(`/events?${query}&limit=${limit}${cursor}`);
    events.push(...page.items);
    if (page.items.length < limit && !page.isPartial) return events;
    cursor = `&cursor=${page.next}`;
  }
}

test('a filter gives what the whole feed has, on pages of any size, and so does an export', async () => {
  const program = await service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
  await program.checkInDaily(USERS, '2026-03-01', '2026-03-03');
  for (let i = 0; i < 25; i++) await program.user('1').request('points', { amount: 1, reason: 'thanks' });
  const all = await feedOf(service, program);
  expect(all).toHaveLength(6 * USERS.length + 25);

  for (const userId of [...USERS, 'nobody']) {
    const own = all.filter((event) => event.userId === userId);
    for (const limit of [4, 1000])
      expect(await filtered(program, `userId=${encodeURIComponent(userId)}`, limit)).toEqual(own);
    expect((await program.user(userId).get('/export')).events).toEqual(own);
  }
  expect(await filtered(program, 'type=check_in&type=ledger.entry', 5)).toEqual(
    all.filter(({ type }) => type !== 'reward.paid'),
  );
  expect(await filtered(program, 'type=reward.paid&userId=1', 1)).toEqual(
    all.filter(({ type, userId }) => type === 'reward.paid' && userId === '1'),
  );

  await program.user('ann').send('DELETE', '');
  expect(await filtered(program, 'userId=ann', 10)).toEqual([]);
  for (const [field, value] of [
    ['userId', ''],
    ['type', 'nothing'],
  ]) {
    const { body } = await service.api.send('GET', `${program.path}/events?${field}=${value}`);
    expect(body.errors[0].field).toContain(field);
  }
});

test('a long search pauses, says so, and goes on from its cursor', async () => {
  const program = await service.api.createProgram({ clock: '2026-03-01T12:00:00Z' });
  await program.user('other').checkIn();
  await feedOf(service, program);
  const { key } = await service.app.get(Programs).get(program.id);
  for (let events = 2; events < 2 ** 18; events *= 2) {
    await service.deployment.query(
      `INSERT INTO event_batch (program_key, first_number, last_number, latest_at, stored_at, packed_changes)
       SELECT program_key, first_number + ?, last_number + ?, latest_at, stored_at, packed_changes
       FROM event_batch WHERE program_key = ?`,
      [events, events, key],
    );
  }
  await service.deployment.query('UPDATE event_feed SET head = head + ? WHERE program_key = ?', [2 ** 18, key]);
  await program.user('ann').checkIn();
  const { events } = await program.user('ann').get('/export');
  expect(events.map(({ type }) => type)).toEqual(['check_in', 'reward.paid']);
  expect(await program.get('/events?userId=ann')).toMatchObject({ items: [], isPartial: true });
  expect(await filtered(program, 'userId=ann', 100)).toEqual(events);
});
