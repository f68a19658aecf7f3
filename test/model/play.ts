import { changed } from './arbitraries';
import { NaiveMember } from './naive-member';

const USERS = ['a', 'guest'];

/**
 * Does a plan's operations on a subject and on the model, and requires the same answers and the same members.
 * The subject and its users have a method for each operation, which gives `{}`, the code of a refusal, or a
 * check-in's result. Those that make an entry also give its `id`.
 */
export async function play(subject, firstSettings, start: number, plan, afterEach = async (_step: number) => {}) {
  const users = Object.fromEntries(
    USERS.map((id) => [id, { id, real: subject.user(id), model: new NaiveMember(firstSettings, start), entries: [] }]),
  );
  const models = USERS.map((id) => users[id].model);
  models[1].given = models[0].given;
  const onAll = (operation) => () => models.map(operation)[0];
  let excuses = [];
  let [now, settings] = [start, firstSettings];

  async function wait(ms: number) {
    if (ms > 0) await subject.setClock((now += ms));
    for (const model of models) model.wait(ms);
  }

  const operations = {
    async checkIn({ real, model }, { request: { agoMs, ...rest } }) {
      const request = { ...rest, at: agoMs === undefined ? undefined : now - agoMs };
      const isPlain = Object.values(request).every((value) => value === undefined);
      const promised = isPlain && (await real.strip()).find(({ state }) => state === 'today');
      const { daily, ...answer } = await real.checkIn(request);
      if (isPlain && answer.status === 'checked_in') {
        const { points, item } = promised.oneOf?.[0] ?? promised;
        expect({ day: answer.day, points: daily.points, item: daily.item }).toEqual({ day: answer.day, points, item });
      }
      return [answer, () => model.checkIn(request)];
    },
    async makeUp({ real, model }, { daysAgo, payWith, free, price }) {
      const day = model.today - daysAgo;
      return [await real.makeUp(day, { payWith, free, price }), () => model.makeUp([day], payWith, free, price)];
    },
    async repair({ real, model }, { payWith, free, price }) {
      return [await real.repair({ payWith, free, price }), () => model.repair(payWith, free, price)];
    },
    reminder: async ({ real, model }, { at }) => [await real.reminder(at), () => model.set({ remindAt: at })],
    async excuse(user, { daysAgo, length, isForAll }) {
      const [from, to] = [user.model.today - daysAgo, user.model.today - daysAgo + length];
      const { id, ...answer } = await (isForAll ? subject : user.real).excuse(from, to);
      excuses.push({ id, from, to, user: isForAll ? null : user });
      const excuse = (model) => model.excuse(id, from, to, isForAll);
      return [answer, isForAll ? onAll(excuse) : () => excuse(user.model)];
    },
    async withdraw(_, { index }) {
      const [excuse] = excuses.splice(index, 1);
      if (!excuse) return [{}, () => ({})];
      return [await (excuse.user?.real ?? subject).withdraw(excuse), onAll((model) => model.withdrawExcuse(excuse.id))];
    },
    async settings(_, { change }) {
      // A daily reward's time is kept to the second, so only a second tells which rule it was booked under.
      if (change.points) await wait(1000);
      settings = changed(settings, change, now);
      const answer = await subject.changeSettings(settings);
      for (const model of models) model.changeSettings(settings);
      if (change.points) await wait(1000);
      return [answer, () => ({})];
    },
    async points({ real, model, entries }, { amount }) {
      const { id, ...answer } = await real.points(amount);
      if (id) entries.unshift(id);
      return [answer, () => model.grantOrSpend(id, amount)];
    },
    async refund({ real, model, entries }, { index, amount }) {
      const id = entries[index % entries.length];
      return id ? [await real.refund(id, amount), () => model.refund(id, amount)] : [{}, () => ({})];
    },
    async merge({ real, model }) {
      const answer = await real.merge('guest');
      if (!answer.code) [users.guest.entries, excuses] = [[], excuses.filter(({ user }) => user !== users.guest)];
      return [answer, () => model.merge(users.guest.model)];
    },
    freeze: async ({ real, model }, { free }) => [await real.freeze(free), () => model.addFreeze(free)],
    block: async ({ real, model }) => [await real.block(), () => model.set({ blocked: true })],
    unblock: async ({ real, model }) => [await real.unblock(), () => model.set({ blocked: false })],
    cards: async ({ real, model }) => [await real.cards(1), () => model.addCards(1)],
    undo: async ({ real, model }) => [await real.undo(model.today), () => model.undo()],
    move: async ({ real, model }, { timeZone }) => [await real.move(timeZone), () => model.move(timeZone)],
  };

  for (const [step, [waitMs, operation]] of plan.entries()) {
    await wait(waitMs);
    const user = users[operation.who ?? 'a'];
    const [answer, onModel] = await operations[operation.name](user, operation);
    expect({ step, ...answer }).toEqual({ step, ...user.model.attempt(onModel) });
    await afterEach(step);
    const concernsAll = ['merge', 'excuse', 'withdraw', 'settings'].includes(operation.name);
    for (const { id, real, model } of concernsAll ? Object.values(users) : [user]) {
      expect({ step, ...(await real.view()) }).toEqual({ step, userId: id, ...model.view() });
    }
  }

  for (const { real, model } of Object.values(users)) {
    // Any change stores what has expired.
    await real.cards(1);
    model.addCards(1);
    const ledger = await real.ledger();
    expect(ledger.reduce((sum, { points }) => sum + points, 0)).toBe(model.view().points);
    expect(ledger.flatMap(({ item }) => item ?? []).sort()).toEqual(model.items);
    const days = Array.from({ length: 60 }, (_, ago) => model.today + 2 - ago);
    expect(await real.states(days)).toEqual(days.map((day) => model.stateOn(day)));
  }
  return models;
}

export function summaryOf({ points, parts }) {
  return {
    points,
    daily: parts.find(({ kind }) => kind === 'daily'),
    items: parts.flatMap(({ item }) => item ?? []).sort(),
  };
}
