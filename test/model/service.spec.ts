import { actOn, place, showMemberAt, SlowPath, Spaces } from '@daymark/member';
import { Programs } from '@daymark/program';
import { recount, settleAt, unchanged } from '@daymark/rules';
import fc from 'fast-check';
import { useService } from '../support/deployment';
import * as any from './arbitraries';
import { dayText, monthText } from './naive-calendar';
import { NaiveMember } from './naive-member';

const service = useService();
const instant = (ms) => new Date(ms).toISOString();

/** Does one operation on both sides, and returns the service's answer and the model's. */
function operationsOn(user, model, clock) {
  const excuses = [];
  const both = (answer, onModel) => [answer.status < 300 ? {} : { code: answer.body.code }, model.attempt(onModel)];
  return {
    async checkIn({ request: { agoMs, ...rest } }) {
      const at = agoMs === undefined ? undefined : clock.now - agoMs;
      const { body } = await user.checkIn({ ...rest, at: at && instant(at) });
      const answer = body.code
        ? { code: body.code }
        : { status: body.status, day: body.day, points: body.reward?.points };
      return [answer, model.attempt(() => model.checkIn({ ...rest, at }))];
    },
    async makeUp({ daysAgo, payWith, free }) {
      const day = model.today - daysAgo;
      return both(await user.request('make-ups', { day: dayText(day), payWith, free }), () =>
        model.makeUp(day, payWith, free),
      );
    },
    async excuse({ daysAgo, length }) {
      const [from, to] = [model.today - daysAgo, model.today - daysAgo + length];
      const answer = await user.request('excuses', { from: dayText(from), to: dayText(to), reason: 'ill' });
      excuses.push(answer.body.entry.id);
      return both(answer, () => model.excuse(answer.body.entry.id, from, to));
    },
    async withdraw({ index }) {
      const answer = await user.send('DELETE', `/excuses/${excuses[index]}`);
      return both(answer, () => (excuses[index] ? model.withdrawExcuse(excuses[index]) : { code: 'excuse_not_found' }));
    },
    freeze: async ({ free }) => both(await user.request('freezes', { free }), () => model.addFreeze(free)),
    points: async ({ amount }) =>
      both(await user.request('points', { amount, reason: 'shop' }), () => model.addPoints(amount)),
    cards: async () => both(await user.request('make-up-cards', { count: 1 }), () => model.addCards(1)),
    undo: async () => both(await user.send('DELETE', `/check-ins/${dayText(model.today)}`), () => model.undo()),
    move: async ({ timeZone }) => both(await user.send('PUT', '/time-zone', { timeZone }), () => model.move(timeZone)),
  };
}

/** The member as the slow path sees them: counted afresh from MySQL's days. */
async function recounted(programId) {
  const act = actOn(await service.app.get(Programs).get(programId), 'a');
  const { outcome } = await service.app.get(SlowPath).run(act, ({ member }) => unchanged(member));
  return showMemberAt(recount(settleAt(outcome.member, act.now, act.rules).member, act.rules), act);
}

const upkeep = fc.oneof({ weight: 25, arbitrary: fc.constant('none') }, fc.constant('archive'), fc.constant('forget'));
const pause = fc.oneof({ weight: 2, arbitrary: any.waitMs }, fc.constant(0));
const steps = fc.array(fc.tuple(pause, any.operation, upkeep), { minLength: 20, maxLength: 45, size: 'max' });

test('any mix of operations leaves the fast path, the slow path and a list of days in agreement', async () => {
  const property = fc.asyncProperty(any.settings, any.start, steps, async (settings, start, plan) => {
    const program = await service.api.createProgram({ ...settings, clock: instant(start) });
    const [user, model, clock] = [program.user('a'), new NaiveMember(settings, start), { now: start }];
    const operations = operationsOn(user, model, clock);

    for (const [waitMs, operation, chore] of plan) {
      if (waitMs > 0) await program.setClock(instant((clock.now += waitMs)));
      model.wait(waitMs);
      const [answer, expected] = await operations[operation.name](operation);
      expect(answer).toEqual(expected);
      if (chore === 'archive') await program.runJob('archive');
      if (chore === 'forget')
        await service.app
          .get(Spaces)
          .restart((await service.app.get(Programs).get(program.id)).key, place('a').partition);
      expect(await user.get()).toEqual({ userId: 'a', ...model.view() });
    }

    expect(await recounted(program.id)).toEqual({ userId: 'a', ...model.view() });
    expect((await user.ledger(7)).reduce((sum, { points }) => sum + points, 0)).toBe(model.view().points);
    for (const month of new Set([0, 25, 50].map((ago) => monthText(model.today - ago)))) {
      const { days } = await user.get(`/calendar/${month}`);
      expect(days.map(({ state }) => state)).toEqual(
        days.map(({ day }) => model.stateOn(Date.parse(day) / 86_400_000)),
      );
    }
  });
  await fc.assert(property, {
    seed: Number(process.env.MODEL_SEED ?? 20_270_101),
    numRuns: Number(process.env.MODEL_RUNS ?? 25),
    endOnFailure: true,
  });
}, 600_000);
