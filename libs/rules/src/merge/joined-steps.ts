import { amend } from '../amend';
import { bitmapOf } from '../calendar/month-bitmap';
import { countedDaysOf } from '../history';
import { longestOf, type Member } from '../member';
import { countClimbs, countOn, paidThrough, reachesOf, type Climb } from '../rewards/counters';
import type { Climbs } from '../rewards/steps';
import type { RuleBook } from '../rule-book';
import { recount } from '../streak/recount';

/** How the counters climb from two members to the one that has both's days. */
export function joinedClimbs(own: Member, other: Member, joined: Member, rules: RuleBook): Climbs {
  const ofDays = countedDaysOf(joined).flatMap((day) => countClimbs([own, other], joined, day, rules));
  const ofCounts = [
    ...new Map(ofDays.map((climb) => [`${climb.counter} ${climb.within?.from ?? ''}`, climb])).values(),
  ];
  const had = [...reachesOf(own, rules), ...reachesOf(other, rules)];
  const ofStreaks: Climb = { counter: 'streak', had, has: reachesOf(joined, rules) };

  // Goods that both were given for the same days stand for one pass, not for two.
  const months = joined.months.map((bitmap) => ({
    ...bitmap,
    counted: bitmapOf(own.months, bitmap.month).counted & bitmapOf(other.months, bitmap.month).counted,
  }));
  const shared = recount(amend(joined, { months, carried: null, undoneStreak: 0 }), rules);
  const ofCycle = ofCounts.map((climb): Climb => {
    const day = climb.within?.from ?? joined.settledThrough;
    return {
      ...climb,
      had: [own, other].map((member) => paidThrough(member, climb.counter, day, rules)),
      has: [...climb.has, countOn(shared, climb.counter, day, rules)],
    };
  });
  return {
    ofCycle: [{ ...ofStreaks, has: [...ofStreaks.has, ...reachesOf(shared, rules)] }, ...ofCycle],
    ofOthers: [ofStreaks, ...ofCounts],
  };
}

/** The joined member, with each step paid that either of the two was paid, or that the merge pays. */
export function joinPaid(own: Member, other: Member, joined: Member): Member {
  const weeks = [...own.undoneWeeks, ...other.undoneWeeks].sort((a, b) => a.from - b.from || b.count - a.count);
  return amend(joined, {
    paidStreak: Math.max(own.paidStreak, other.paidStreak, longestOf(joined)),
    undoneTotal: Math.max(own.undoneTotal, other.undoneTotal),
    undoneWeeks: weeks.filter(({ from }, index) => from !== weeks[index - 1]?.from),
    stepsAhead: [...own.stepsAhead, ...other.stepsAhead],
  });
}
