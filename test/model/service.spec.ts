import { MemberStore } from '@daymark/member-store';
import { contextFor, Programs } from '@daymark/program';
import { recount, settleAt, unchanged } from '@daymark/rules';
import { showMemberAt } from '@daymark/views';
import fc from 'fast-check';
import { place } from '../../libs/member-store/src/redis/placement';
import { Shards } from '../../libs/member-store/src/redis/shards';
import { useService } from '../support/deployment';
import * as any from './arbitraries';
import { dayText, monthText } from './naive-calendar';
import { play, summaryOf } from './play';

const service = useService();
const instant = (ms) => new Date(ms).toISOString();
const codeOf = ({ status, body }) => (status < 300 ? {} : { code: body.code });

const withId = (answer) => (answer.status < 300 ? { id: (answer.body.entry ?? answer.body).id } : codeOf(answer));
const excuseBody = (from, to) => ({ from: dayText(from), to: dayText(to), reason: 'ill' });

/** A program over HTTP. */
function serviceFor(program) {
  const { api, path } = program;
  return {
    user: (userId) => memberFor(program.user(userId)),
    setClock: (now) => program.setClock(instant(now)),
    changeSettings: async (settings) => codeOf(await api.send('PUT', path, settings)),
    excuse: async (from, to) => withId(await api.send('POST', `${path}/excuses`, excuseBody(from, to))),
    withdraw: async ({ id }) => codeOf(await api.send('DELETE', `${path}/excuses/${id}`)),
  };
}

function memberFor(user) {
  const request = async (route, body) => codeOf(await user.request(route, body));
  const send = async (method, path, body?) => codeOf(await user.send(method, path, body));
  return {
    async checkIn({ at, ...rest }) {
      const { body } = await user.checkIn({ ...rest, at: at && instant(at) });
      return body.code ? { code: body.code } : { status: body.status, day: body.day, ...summaryOf(body.reward) };
    },
    makeUp: (day, payment) => request('make-ups', { day: dayText(day), ...payment }),
    repair: (payment) => request('repairs', payment),
    reminder: (at) => (at === undefined ? send('DELETE', '/reminder') : send('PUT', '/reminder', { at })),
    strip: async () => (await user.get('/cycle')).items,
    excuse: async (from, to) => withId(await user.request('excuses', excuseBody(from, to))),
    withdraw: ({ id }) => send('DELETE', `/excuses/${id}`),
    refund: (id, amount) => request(`ledger/${id}/refunds`, { amount, reason: 'no' }),
    merge: (from) => request('merges', { from }),
    freeze: (free) => request('freezes', { free }),
    points: async (amount) => withId(await user.request('points', { amount, reason: 'shop' })),
    block: () => send('PUT', '/block', { reason: 'bot' }),
    unblock: () => send('DELETE', '/block'),
    cards: (count) => request('make-up-cards', { count }),
    undo: (day) => send('DELETE', `/check-ins/${dayText(day)}`),
    move: (timeZone) => send('PUT', '/time-zone', { timeZone }),
    view: () => user.get(),
    ledger: () => user.ledger(7),
    async states(days) {
      const calendars = await Promise.all(
        [...new Set(days.map(monthText))].map((month) => user.get(`/calendar/${month}`)),
      );
      const states = new Map(calendars.flatMap((calendar) => calendar.days.map(({ day, state }) => [day, state])));
      return days.map((day) => states.get(dayText(day)));
    },
  };
}

/** The member as the slow path sees them: counted afresh from MySQL's days. */
async function recounted(programId) {
  const context = contextFor(await service.app.get(Programs).get(programId), 'a');
  const { outcome } = await service.app.get(MemberStore).transact({ context, rule: ({ member }) => unchanged(member) });
  return showMemberAt(recount(settleAt(outcome.member, context.now, context.rules).member, context.rules), context);
}

const upkeep = fc.oneof({ weight: 25, arbitrary: fc.constant('none') }, fc.constant('archive'), fc.constant('forget'));
const upkeeps = fc.array(upkeep, { minLength: 60, maxLength: 60 });

test('any mix of operations leaves the fast path, the slow path and a list of days in agreement', async () => {
  const property = fc.asyncProperty(
    any.settings,
    any.start,
    any.plan,
    upkeeps,
    async (settings, start, plan, upkeep) => {
      const program = await service.api.createProgram({ ...settings, clock: instant(start) });
      // A calendar has a history only once there is a member.
      await program.user('first').request('points', { amount: 5, reason: 'first' });
      const { key } = await service.app.get(Programs).get(program.id);
      const [model, guest] = await play(serviceFor(program), settings, start, plan, async (step) => {
        if (upkeep[step] === 'archive') await program.runJob('archive');
        if (upkeep[step] === 'forget') await service.app.get(Shards).restart(key, place('a').partition);
      });
      const { clock } = await program.get('');
      const days = `from=${dayText(start / 86_400_000 - 2)}&to=${dayText(Math.floor(Date.parse(clock) / 86_400_000) + 2)}`;
      const balances = [await program.user('first').get(), model.view(), guest.view()].map(({ points }) => points);
      expect((await program.get(`/stats/points?${days}`)).closing).toBe(balances.reduce((a, b) => a + b));
      expect(await recounted(program.id)).toEqual({ userId: 'a', ...model.view() });
    },
  );
  await fc.assert(property, {
    seed: Number(process.env.MODEL_SEED ?? 20_270_101),
    numRuns: Number(process.env.MODEL_RUNS ?? 25),
    endOnFailure: true,
  });
}, 600_000);
