import { changed } from './arbitraries';
import { NaiveMember } from './naive-member';

/**
 * Does a plan's operations on a subject and on the model, and requires the same answers and the same member.
 * The subject has a method for each operation, which gives `{}`, the code of a refusal, or a check-in's result.
 */
export async function play(subject, firstSettings, start: number, plan, afterEach = async (_step: number) => {}) {
  const model = new NaiveMember(firstSettings, start);
  const excuses = [];
  let [now, settings] = [start, firstSettings];

  const operations = {
    checkIn({ request: { agoMs, ...rest } }) {
      const request = { ...rest, at: agoMs === undefined ? undefined : now - agoMs };
      return [subject.checkIn(request), () => model.checkIn(request)];
    },
    makeUp({ daysAgo, payWith, free }) {
      const day = model.today - daysAgo;
      return [subject.makeUp(day, payWith, free), () => model.makeUp(day, payWith, free)];
    },
    excuse({ daysAgo, length }) {
      const [from, to] = [model.today - daysAgo, model.today - daysAgo + length];
      const id = excuses.push({ from, to }) - 1;
      return [subject.excuse(id, from, to), () => model.excuse(id, from, to)];
    },
    withdraw({ index }) {
      if (!excuses[index]) return [{}, () => ({})];
      const { from, to } = excuses[index];
      excuses[index] = null;
      return [subject.withdraw(index, from, to), () => model.withdrawExcuse(index)];
    },
    settings({ change }) {
      settings = changed(settings, change, now);
      return [subject.changeSettings(settings), () => model.changeSettings(settings)];
    },
    freeze: ({ free }) => [subject.freeze(free), () => model.addFreeze(free)],
    points: ({ amount }) => [subject.points(amount), () => model.grantOrSpend(amount)],
    block: () => [subject.block(), () => model.setBlocked(true)],
    unblock: () => [subject.unblock(), () => model.setBlocked(false)],
    cards: () => [subject.cards(1), () => model.addCards(1)],
    undo: () => [subject.undo(model.today), () => model.undo()],
    move: ({ timeZone }) => [subject.move(timeZone), () => model.move(timeZone)],
  };

  for (const [step, [waitMs, operation]] of plan.entries()) {
    if (waitMs > 0) await subject.setClock((now += waitMs));
    model.wait(waitMs);
    const [answer, onModel] = operations[operation.name](operation);
    expect({ step, ...(await answer) }).toEqual({ step, ...model.attempt(onModel) });
    await afterEach(step);
    expect({ step, ...(await subject.view()) }).toEqual({ step, userId: 'a', ...model.view() });
  }

  const ledger = await subject.ledger();
  expect(ledger.reduce((sum, { points }) => sum + points, 0)).toBe(model.view().points);
  expect(ledger.flatMap(({ item }) => item ?? []).sort()).toEqual(model.items);
  const days = Array.from({ length: 60 }, (_, ago) => model.today + 2 - ago);
  expect(await subject.states(days)).toEqual(days.map((day) => model.stateOn(day)));
  return model;
}

export function summaryOf({ points, parts }) {
  return { points, items: parts.flatMap(({ item }) => item ?? []).sort() };
}
