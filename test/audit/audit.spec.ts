import { useService } from '../support/deployment';

const service = useService();
const recordsOf = async ({ id }) => (await service.api.ok('GET', `/v1/audit?program=${id}`)).items;

test("an erasure is on record, and takes the member's id out of the log", async () => {
  const program = await service.api.createProgram();
  for (const userId of ['李雷', 'stays']) await program.user(userId).get('/export');
  const exported = { at: expect.any(String), by: 'admin', action: 'member.exported', program: program.id };
  expect((await recordsOf(program))[1]).toEqual({ ...exported, userId: '李雷' });

  await program.user('李雷').send('DELETE', '');
  expect((await recordsOf(program)).slice(0, 3)).toEqual([
    { ...exported, action: 'member.erased' },
    { ...exported, userId: 'stays' },
    exported,
  ]);
});
