import { once } from 'node:events';
import { Database } from '@daymark/database';
import { EventPurger, RedisCalm } from '@daymark/events';
import { MemberStore, Outbox } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { RedisStore } from '@daymark/redis';
import { NEW_MEMBER } from '@daymark/rules';
import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { Subscribers } from '../../libs/member-store/src/subscribers';
import { until } from '../support/api';
import { TestClock, useService } from '../support/deployment';
import { feedOf } from '../support/feed';

const clock = new TestClock('2026-03-01T00:00:00Z');
const service = useService({ clock });
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2026-03-02T12:00:00Z', ...settings });
const keyOf = (program) => service.app.get(Programs).cached(program.id).key;
const count = (table, program) =>
  service.deployment.value(`SELECT COUNT(*) FROM ${table} WHERE program_key = ?`, [keyOf(program)]);

const feed = (program, limit?) => feedOf(service, program, limit);

async function timed(program) {
  const events = (await feed(program)).filter(({ type }) => /^(streak|freeze)\./.test(type));
  return events.map(({ userId, type, data }) => `${data.day} ${userId} ${type} ${data.streak}`).sort();
}
const expectTimed = (program, expected) => until(async () => expect(await timed(program)).toEqual(expected));

describe('the feed', () => {
  test('has each check-in, and each ledger entry once, as the ledger shows it', async () => {
    const rewards = { cycle: [3, { points: 4, item: 'coupon' }], milestones: [{ streak: 2, points: 10 }] };
    const program = await sandbox({ rewards, remindAt: null });
    await program.checkInDaily(['安'], '2026-03-02', '2026-03-03');
    await program.user('安').request('points', { amount: -5, reason: 'a hat' });

    const events = await feed(program);
    const types = ['check_in', 'reward.paid', 'check_in', 'reward.paid', 'reward.paid', 'ledger.entry'];
    expect(events.map(({ type }) => type)).toEqual(types);
    expect(events[0]).toEqual({
      id: expect.any(String),
      type: 'check_in',
      at: '2026-03-02T12:00:00.000Z',
      userId: '安',
      data: { day: '2026-03-02', streak: 1, madeUp: false },
    });
    const entries = events.filter(({ type }) => type !== 'check_in').map(({ data }) => data);
    expect(entries.reverse()).toEqual(await program.user('安').ledger());
  });

  test('gives the same events at any page size, from a few rows', async () => {
    const program = await sandbox();
    await program.checkInAll(Array.from({ length: 700 }, (_, i) => `u${i}`));
    const events = await feed(program);
    expect(new Set(events.map(({ id }) => id)).size).toBe(1400);
    expect(await feed(program, 133)).toEqual(events);
    expect(await count('event_batch', program)).toBeLessThan(25);
  });

  test('can be polled without a gap while two replicas write by both paths', async () => {
    const other = await service.deployment.start({ clock });
    const program = await sandbox();
    let { next } = await program.get('/events');
    const writes = Array.from({ length: 40 }, async (_, i) => {
      const user = (i % 2 ? other.api.program(program.id) : program).user(`u${i}`);
      await user.checkIn();
      await user.request('points', { amount: 1, reason: 'gift' });
    });
    const polled = [];
    await until(async () => {
      const page = await program.get(`/events?cursor=${next}`);
      polled.push(...page.items);
      next = page.next;
      expect(polled).toHaveLength(120);
    });
    await Promise.all(writes);
    expect(polled).toEqual(await feed(program));
    await other.stop();
  });

  test("refuses another program's cursor", async () => {
    const { next } = await (await sandbox()).get('/events');
    const { body } = await service.api.send('GET', `${(await sandbox()).path}/events?cursor=${next}`);
    expect(body).toMatchObject({ status: 400, errors: [{ field: 'cursor' }] });
  });

  test("keeps seven days of the program's clock", async () => {
    const program = await sandbox();
    const grant = (reason) => program.user('ann').request('points', { amount: 1, reason });
    await grant('old');
    await program.setClock('2026-03-09T12:00:00Z');
    await grant('new');
    expect(await feed(program)).toHaveLength(2);
    await program.setClock('2026-03-09T12:00:01Z');
    expect(await feed(program)).toMatchObject([{ data: { reason: 'new' } }]);

    clock.set('2026-03-04T00:00:00Z');
    await service.app.get(EventPurger).purge(new AbortController().signal);
    expect(await count('event_batch', program)).toBe(1);
  });

  test("hides an erased member's events at once, and then cuts them out", async () => {
    const program = await sandbox();
    await program.checkInAll(['ann', 'forget-me', 'bob']);
    const others = (await feed(program)).filter(({ userId }) => userId !== 'forget-me');
    const { app, deployment } = service;
    const erasure = { program: app.get(Programs).cached(program.id), userId: 'forget-me', isErasure: true, facts: [] };
    const announcement = app.get(Subscribers).announce([{ ...erasure, before: NEW_MEMBER, after: NEW_MEMBER }]);
    await app.get(Database).transaction(announcement.store);
    expect(await feed(program, 1)).toEqual(others);

    const traces = "SELECT COUNT(*) FROM event_batch WHERE LOCATE('forget-me', packed_changes) > 0";
    await until(async () => expect(await deployment.value(traces)).toBe(0));
    await program.user('forget-me').request('points', { amount: 1, reason: 'back' });
    await app.get(EventPurger).purge(new AbortController().signal);
    expect(await feed(program)).toMatchObject([...others, { userId: 'forget-me', data: { reason: 'back' } }]);
    expect(await count('event_erasure', program)).toBe(1);
  });
});

describe('timed events', () => {
  test('remind, use a freeze and break a streak, once on two replicas', async () => {
    const other = await service.deployment.start({ clock });
    const program = await sandbox();
    await program.checkInAll(['ann', 'bob']);
    await program.user('ann').request('freezes', { free: true });
    await program.setClock('2026-03-03');
    await program.user('bob').checkIn();

    await program.setClock('2026-03-03T20:00:00Z');
    const expected = ['2026-03-03 ann streak.at_risk 1'];
    await expectTimed(program, expected);
    await program.setClock('2026-03-04T00:00:00Z');
    expected.unshift('2026-03-03 ann freeze.used 1');
    await expectTimed(program, expected);
    await program.setClock('2026-03-06');
    await expectTimed(program, [...expected, '2026-03-04 ann streak.broken 1', '2026-03-04 bob streak.broken 2']);
    await until(async () => expect(await count('due_day', program)).toBe(0));
    await other.stop();
  });

  test("follow each member's own zone", async () => {
    const program = await sandbox();
    await program.user('tokyo').checkIn({ timeZone: 'Asia/Tokyo' });
    await program.user('lima').checkIn({ timeZone: 'America/Lima' });
    await program.setClock('2026-03-03T11:00:00Z');
    await expectTimed(program, ['2026-03-03 tokyo streak.at_risk 1']);
    await program.setClock('2026-03-04T01:00:00Z');
    await expectTimed(program, [
      '2026-03-03 lima streak.at_risk 1',
      '2026-03-03 tokyo streak.at_risk 1',
      '2026-03-03 tokyo streak.broken 1',
    ]);
  });

  test('reach a member who becomes due after the scan, without another scan', async () => {
    const program = await sandbox();
    await program.checkInAll(['ann']);
    await feed(program);
    await program.setClock('2026-03-03T21:00:00Z');
    const finished = 'SELECT reminded_revision FROM due_day WHERE program_key = ?';
    await until(async () => expect(await service.deployment.value(finished, [keyOf(program)])).toBeGreaterThan(0));

    const scan = jest.spyOn(service.app.get(MemberRepository), 'between');
    await program.user('bob').checkIn({ at: '2026-03-02T10:00:00Z' });
    await expectTimed(program, ['2026-03-03 ann streak.at_risk 1', '2026-03-03 bob streak.at_risk 1']);
    await until(async () => expect(await count('due_member', program)).toBe(0));
    expect(scan).not.toHaveBeenCalled();
    scan.mockRestore();
  });

  test('obey a changed remindAt and endsOn', async () => {
    const program = await sandbox({ endsOn: '2026-03-02' });
    const replace = (settings) => service.api.ok('PUT', program.path, { timeZone: 'UTC', ...settings });
    await program.checkInAll(['ann']);
    await program.setClock('2026-03-03T09:00:00Z');
    await replace({ remindAt: '08:00' });
    await program.setClock('2026-03-04T09:00:00Z');
    await expectTimed(program, ['2026-03-04 ann streak.at_risk 1']);

    // The days while it is closed cost nothing, and nor does the day on which it opens again.
    await replace({ endsOn: '2026-03-02' });
    await program.setClock('2026-03-06');
    await replace({});
    await program.setClock('2026-03-08');
    await expectTimed(program, ['2026-03-04 ann streak.at_risk 1', '2026-03-07 ann streak.broken 1']);
  });

  test('reach everyone once although a scan fails half-way', async () => {
    const program = await sandbox();
    await program.checkInAll(Array.from({ length: 5100 }, (_, i) => `u${i}`));
    await service.app.get(Outbox).flushAll();
    const members = service.app.get(MemberRepository);
    const scan = jest.spyOn(members, 'between');
    scan.mockImplementationOnce(MemberRepository.prototype.between).mockRejectedValueOnce(new Error('cut off'));
    await program.setClock('2026-03-04');
    await until(async () => expect(await count('due_day', program)).toBe(0), 25_000);
    const broken = await timed(program);
    expect([broken.length, new Set(broken).size]).toEqual([5100, 5100]);
    expect(scan.mock.results.length).toBeGreaterThan(2);
    scan.mockRestore();
  });

  test('are shared among replicas', async () => {
    const program = await sandbox();
    await program.checkInAll(Array.from({ length: 15_100 }, (_, i) => `u${i}`));
    await service.app.get(Outbox).flushAll();
    const other = await service.deployment.start({ clock });
    const wakes = [service, other].map(({ app }) => {
      const store = app.get(MemberStore);
      const updateMany = store.updateMany.bind(store);
      // Neither gets on before the other has taken a stretch too.
      return jest.spyOn(store, 'updateMany').mockImplementation(async (...args) => {
        await until(() => expect(wakes.every(({ mock }) => mock.calls.length > 0)).toBe(true));
        return updateMany(...args);
      });
    });
    await program.setClock('2026-03-04');
    await until(async () => expect(await count('due_day', program)).toBe(0));
    const broken = await timed(program);
    expect([broken.length, new Set(broken).size]).toEqual([15_100, 15_100]);
    wakes[0].mockRestore();
    await other.stop();
  });

  test('wait for queued check-ins after Redis was away', async () => {
    const program = await sandbox();
    await program.checkInAll(['ann']);
    const calm = service.app.get(RedisCalm);
    expect(calm.isCalm).toBe(true);
    const { client } = service.app.get(RedisStore);
    client.disconnect(true);
    await once(client, 'ready');

    await program.setClock('2026-03-04');
    const asked = jest.spyOn(calm, 'isCalm', 'get');
    await until(() => expect(asked.mock.calls.length).toBeGreaterThan(3));
    expect(await timed(program)).toEqual([]);

    const realNow = performance.now.bind(performance);
    const later = jest.spyOn(performance, 'now').mockImplementation(() => realNow() + 15_000);
    await expectTimed(program, ['2026-03-03 ann streak.broken 1']);
    later.mockRestore();
  });
});
