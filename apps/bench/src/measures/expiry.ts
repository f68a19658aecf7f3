import { Bench } from '../bench';
import { Crowd, idOf } from '../load/wrk';
import { median, report } from '../report';

const CHECK_INS_BESIDE = 1000;

/** A year's end at which every member loses points, beside live check-ins. */
export async function measureExpiry(bench: Bench): Promise<void> {
  const { members } = bench.options;
  const before = await bench.redisBytes();
  await bench.createProgram('shop', '2027-12-20T06:00:00Z', {
    points: { expire: { endOf: 'year', after: 0 } },
    endsOn: '2027-12-20',
  });
  await bench.daymark.checkInAll('shop', 0, members, idOf);
  report(`Redis bytes a member with expiry on, at ${members}`, ((await bench.redisBytes()) - before) / members, {
    atMost: 40,
  });

  await bench.createProgram('live');
  const [yearEnd, crowd, latencies] = [Date.parse('2028-01-01T00:10:00Z'), new Crowd(), [] as number[]];
  const startedAt = performance.now();
  await bench.daymark.setClock('shop', new Date(yearEnd).toISOString());
  while (
    (await bench.query(`SELECT 1 FROM program WHERE id = 'shop' AND expired_through >= ${yearEnd}`)).length === 0
  ) {
    latencies.push((await bench.start('live', crowd, { perSecond: CHECK_INS_BESIDE })).p99Ms);
  }
  report(`Seconds to book the expiries of ${members} members`, (performance.now() - startedAt) / 1000, { atMost: 600 });
  report(`p99 ms of ${CHECK_INS_BESIDE} check-ins a second beside it`, median(latencies));
  const { expired } = await bench.daymark.call<{ expired: number }>(
    'GET',
    '/programs/shop/stats/points?from=2028-01-01&to=2028-01-01',
  );
  report('Members whose point the report lacks', Math.abs(members - expired), { atMost: 0 });
}
