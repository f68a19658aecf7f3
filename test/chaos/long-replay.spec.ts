import { SlowPath } from '@daymark/member';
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

test('entries that MySQL already holds take no transaction each, also in an archived month', async () => {
  const lines = await linesInArchivedMonth('2026-04-28');
  const slowPath = jest.spyOn(service.app.get(SlowPath), 'run');
  await service.app.get(Replayer).replay(lines, new AbortController().signal);
  expect(slowPath).not.toHaveBeenCalled();
});

test('a shutdown waits only for the entries that a replay has begun', async () => {
  const lines = await linesInArchivedMonth('2026-04-29');
  const stopping = new AbortController();
  const slowPath = service.app.get(SlowPath);
  const run = slowPath.run.bind(slowPath);
  const begun = jest
    .spyOn(slowPath, 'run')
    .mockImplementation((...args) => run(...args).finally(() => stopping.abort()));
  await expect(service.app.get(Replayer).replay(lines, stopping.signal)).rejects.toMatchObject({ name: 'AbortError' });
  expect(begun.mock.calls.length).toBeLessThan(10);
});
