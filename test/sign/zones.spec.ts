import { useService } from '../support/deployment';

const service = useService();
const annAt = async (clock) => (await service.api.createProgram({ clock })).user('ann');

test('a member moves once in 12 hours, the first zone not counting, and then checks in where they are', async () => {
  const ann = await annAt('2027-03-02T10:30:00Z');
  const answers = [];
  for (const timeZone of ['Etc/GMT+12', 'UTC', 'Pacific/Kiritimati'])
    answers.push((await ann.checkIn({ timeZone })).body);
  expect(answers.map(({ status, day, member }) => `${status} ${day} ${member.timeZone}`)).toEqual([
    'checked_in 2027-03-01 Etc/GMT+12',
    'checked_in 2027-03-02 UTC',
    'already_checked_in 2027-03-02 UTC',
  ]);

  const move = async () => (await ann.send('PUT', '/time-zone', { timeZone: 'Asia/Tokyo' })).body.timeZone;
  await ann.program.setClock('2027-03-02T22:29:59Z');
  expect(await move()).toBe('UTC');
  await ann.program.setClock('2027-03-02T22:30:00Z');
  expect(await move()).toBe('Asia/Tokyo');
  expect((await ann.ledger()).filter(({ kind }) => kind === 'zone_move')).toHaveLength(2);
});

test('any late check-in gives a first zone, and only a recent one moves', async () => {
  const ann = await annAt('2027-03-05T15:01:00Z');
  const checkIn = async (at, timeZone) => {
    const { day, member } = (await ann.checkIn({ at, timeZone })).body;
    return `${day} ${member.timeZone}`;
  };
  expect(await checkIn('2027-03-03T02:00:00Z', 'America/Los_Angeles')).toBe('2027-03-02 America/Los_Angeles');
  expect(await checkIn('2027-03-04T02:00:00Z', 'Europe/Berlin')).toBe('2027-03-04 America/Los_Angeles');
  // Midnight has come in Tokyo since.
  expect(await checkIn('2027-03-05T14:59:00Z', 'Asia/Tokyo')).toBe('2027-03-05 Asia/Tokyo');
  expect(await ann.get()).toMatchObject({ today: '2027-03-06', checkedInToday: false });
});
