import { MemberStore } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { Replayer } from '@daymark/sign';
import { useService } from '../support/deployment';

const service = useService();
const USERS = Array.from({ length: 100 }, (_, index) => `user-${index}`);
afterEach(() => jest.restoreAllMocks());

/** Members who checked in on 28 April, and journal lines for them on a day of that month, which is archived. */
async function linesInArchivedMonth(date: string) {
  const program = await service.api.createProgram({ clock: '2026-04-28T12:00:00Z' });
  await program.checkInAll(USERS);
  await program.setClock('2026-05-20');
  await program.runJob('archive');
  const { key } = await service.app.get(Programs).get(program.id);
  const [now, day] = [Date.parse(`${date}T12:00:00Z`), Date.parse(date) / 86_400_000];
  return USERS.map((userId) =>
    JSON.stringify([key, userId, now, 'admin', Date.now() - now, day, 1, { timeZone: 'UTC' }]),
  );
}

test('entries that MySQL already holds take no transaction, also in an archived month', async () => {
  const lines = await linesInArchivedMonth('2026-04-28');
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transactMany');
  await service.app.get(Replayer).replay(lines, new AbortController().signal);
  expect(transactions).not.toHaveBeenCalled();
});

test('entries that later days have overtaken share one transaction', async () => {
  const lines = await linesInArchivedMonth('2026-04-27');
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transactMany');
  await service.app.get(Replayer).replay(lines, new AbortController().signal);
  expect(transactions).toHaveBeenCalledTimes(1);
  const key = JSON.parse(lines[0])[0];
  const totals = 'SELECT DISTINCT total_days, points FROM member WHERE program_key = ? ORDER BY points';
  expect(await service.deployment.query(totals, [key])).toEqual([{ total_days: 2, points: 2 }]);
});

test('a shutdown waits only for the transaction that a replay has begun', async () => {
  const lines = await linesInArchivedMonth('2026-04-27');
  const again = lines.map((line) => JSON.stringify(JSON.parse(line).with(5, JSON.parse(line)[5] - 1)));
  const stopping = new AbortController();
  const store = service.app.get(MemberStore);
  const run = store.transactMany.bind(store);
  const begun = jest
    .spyOn(store, 'transactMany')
    .mockImplementation((...args) => run(...args).finally(() => stopping.abort()));
  await expect(service.app.get(Replayer).replay([...lines, ...again], stopping.signal)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(begun).toHaveBeenCalledTimes(1);
});
