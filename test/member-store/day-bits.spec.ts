import { MemberStore } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { formatDay, type UserId } from '@daymark/rules';
import { dayBitsToWrite } from '../../libs/member-store/src/redis/day-bits';
import { useService } from '../support/deployment';

const service = useService();

test('a change that began before a sandbox’s clock moved writes the bits of the days since', async () => {
  const program = await service.api.createProgram({ clock: '2027-03-01T12:00:00Z' });
  const earlier = await service.app.get(Programs).get(program.id);
  await program.checkInDaily(['ann'], '2027-03-04', '2027-03-05');
  const { member } = await service.app.get(MemberStore).read(earlier, 'ann' as UserId);
  const set = [...dayBitsToWrite(earlier, null, member)].flatMap(([day, isSet]) => (isSet ? formatDay(day) : []));
  expect(set).toEqual(['2027-03-04', '2027-03-05']);
});
