import { amend } from '../amend';
import type { Day } from '../calendar/days';
import { andThen, unchanged, type Entry, type Fact, type Goods, type Outcome } from '../facts';
import type { Member } from '../member';
import { newLot } from '../points/expiry';
import { joinLots } from '../points/lots';
import type { Entered } from '../points/points';
import { NeedsStock } from '../refusal';
import type { CycleEntry, Prize, RuleBook, RuleContext } from '../rule-book';
import { passesOf, type Climbs, type Pass } from './steps';

/** Who is paid when, where it does not matter who the member is. */
export type PayTime = Pick<RuleContext, 'rules' | 'now'>;

export function hasGoods({ item, freezes = 0, makeUpCards = 0 }: Goods): boolean {
  return item !== undefined || freezes > 0 || makeUpCards > 0;
}

export function isSoldOut(item: string | undefined, stock: ReadonlyMap<string, number>): boolean {
  return item !== undefined && (stock.get(item) ?? 1) <= 0;
}

function isInStock(item: string | undefined, { stockLeft }: Member, { stock }: RuleBook): boolean {
  if (item === undefined || !stock.has(item)) return true;
  if (stockLeft === null && !isSoldOut(item, stock)) throw new NeedsStock();
  return !isSoldOut(item, stockLeft ?? stock);
}

/** Rolls a range or a draw. `nth` tells apart the draws of one day. */
export function prizeOf(entry: CycleEntry, day: Day, nth: number, member: Member, context: RuleContext): Prize {
  const { rules, userId } = context;
  if ('points' in entry) return entry;
  if ('min' in entry) {
    return { ...entry, points: entry.min + Math.floor(rules.draw(userId, day) * (entry.max - entry.min + 1)) };
  }
  // Rolling again only after a sold-out choice gives the same result whether or not that was known before.
  for (let choices = entry.oneOf; choices.length > 0;) {
    let luck =
      rules.draw(userId, day, `/${nth}/${choices.length}`) * choices.reduce((sum, { weight }) => sum + weight, 0);
    const choice = choices.find(({ weight }, index) => (luck -= weight) < 0 || index === choices.length - 1);
    if (choice && isInStock(choice.item, member, rules)) return choice;
    choices = choices.filter((other) => other !== choice);
  }
  return { points: 0 };
}

/** Pays an entry's points and gives goods with it, as far as the stock and the most freezes allow. */
export function pay(member: Member, entry: Entry, goods: Goods, time: PayTime): Entered {
  const { rules } = time;
  const lots = joinLots(member.lots, newLot(entry.points, time));
  const paid = amend(member, { points: member.points + entry.points, lots });
  if (!hasGoods(goods)) return { member: paid, facts: [{ type: 'entry', entry }], entry };

  const item = isInStock(goods.item, member, rules) ? goods.item : undefined;
  const freezes = Math.max(0, Math.min(goods.freezes ?? 0, rules.freezes.max - member.freezes));
  const cards = goods.makeUpCards ?? 0;
  const given = { ...entry, item, freezes: freezes || undefined, makeUpCards: cards || undefined };
  const earned = Array<Fact>(freezes).fill({ type: 'freeze.earned', day: entry.day, streak: member.streak });
  return {
    member: amend(paid, {
      freezes: member.freezes + freezes,
      makeUpCards: member.makeUpCards + cards,
      stockLeft: afterGiving(item, member.stockLeft),
    }),
    facts: given.kind === 'item' && !hasGoods(given) ? [] : [{ type: 'entry', entry: given }, ...earned],
    entry: given,
  };
}

function afterGiving(item: string | undefined, stockLeft: Member['stockLeft']): Member['stockLeft'] {
  const left = item === undefined ? undefined : stockLeft?.get(item);
  return item === undefined || left === undefined ? stockLeft : new Map(stockLeft).set(item, left - 1);
}

/** A draw belongs to a day that is counted. Without `roll`, it is kept for the next. */
export function payPasses(
  member: Member,
  passes: readonly Pass[],
  base: Pick<Entry, 'day' | 'reason'>,
  time: PayTime,
  roll?: (entry: CycleEntry, nth: number, member: Member) => Prize,
): Outcome {
  let outcome = unchanged(member);
  for (const [index, { step, key }] of passes.entries()) {
    outcome = andThen(outcome, (current) => {
      const prize = 'oneOf' in step.prize ? roll?.(step.prize, index + 1, current) : step.prize;
      if (!prize) return unchanged(amend(current, { stepsAhead: [...current.stepsAhead, ~step.id] }));
      if (step.kind === 'cycle' || step.kind === 'newcomer' || !('points' in prize)) {
        return hasGoods(prize) ? pay(current, { ...base, kind: 'item', points: 0 }, prize, time) : unchanged(current);
      }
      const name = key === undefined ? { step: step.id } : { key };
      return pay(current, { ...base, ...name, kind: step.kind, points: prize.points }, prize, time);
    });
  }
  return outcome;
}

/** Pays what is owed after counters have moved without a new day. */
export function payClimbs(member: Member, climbs: Climbs, day: Day, reason: string, time: PayTime): Outcome {
  const isNewcomer = member.totalDays <= time.rules.newcomer.length;
  const { owed, ahead } = passesOf(member, isNewcomer ? { ...climbs, ofCycle: [] } : climbs, time.rules);
  return payPasses(amend(member, { stepsAhead: ahead }), owed, { day, reason }, time);
}
