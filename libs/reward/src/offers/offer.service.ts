import { groupBy, Unavailable } from '@daymark/common';
import { MemberStore, type Reading } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import {
  addDays,
  bonusesAhead,
  formatDay,
  hasGoods,
  NeedsHistory,
  rewardIn,
  startOf,
  stripOf,
  type Day,
  type Reward,
  type StripStep,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { BonusList, CycleList } from './offer.schemas';

/** A member's day and the program's lie at most this far apart. */
const ZONE_SPREAD_DAYS = 2;
const MAX_ENTRIES = 5000;

type StepView = CycleList['items'][number];

/** What a member has ahead. */
@Injectable()
export class OfferService {
  constructor(private readonly store: MemberStore) {}

  async strip(
    context: MemberContext,
    multiplier: number,
    assumedZone: string | undefined,
  ): Promise<{ steps: StepView[]; stale?: true }> {
    const stripFor = ({ member, today }: Reading): StripStep[] => stripOf(member, today, multiplier, context.rules);
    const { found, stale } = await this.derive(context, assumedZone, stripFor);
    if (!found.some(({ state }) => state === 'done')) return { steps: found.map((step) => showStep(step)), stale };
    try {
      const lacksDays = found.some(({ day }) => day === undefined);
      const steps = lacksDays ? stripFor(await this.readAll(context, assumedZone)) : found;
      return { steps: await this.withPayments(context, steps), stale };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      return { steps: found.map((step) => showStep(step)), stale };
    }
  }

  async bonuses(
    context: MemberContext,
    assumedZone: string | undefined,
  ): Promise<{ bonuses: BonusList['items']; stale?: true }> {
    const { found, stale } = await this.derive(context, assumedZone, ({ member, today }) =>
      bonusesAhead(member, today, context.rules),
    );
    return {
      bonuses: found.map((bonus) => ({
        ...bonus,
        until: bonus.until === undefined ? undefined : formatDay(bonus.until),
      })),
      stale,
    };
  }

  private async derive<T>(
    context: MemberContext,
    assumedZone: string | undefined,
    from: (reading: Reading) => T,
  ): Promise<{ found: T; stale?: true }> {
    const reading = await this.store.read(context.program, context.userId, { assumedZone });
    try {
      return { found: from(reading), stale: reading.stale };
    } catch (error) {
      if (!(error instanceof NeedsHistory)) throw error;
      return { found: from(await this.readAll(context, assumedZone)), stale: reading.stale };
    }
  }

  private readAll({ program, userId }: MemberContext, assumedZone: string | undefined): Promise<Reading> {
    return this.store.read(program, userId, { months: 'all', assumedZone });
  }

  private async withPayments(
    { program, userId, rules }: MemberContext,
    steps: readonly StripStep[],
  ): Promise<StepView[]> {
    const days = steps.flatMap(({ state, day }) => (state === 'done' && day !== undefined ? day : []));
    const from = addDays(days[0] ?? (0 as Day), -ZONE_SPREAD_DAYS);
    const query = { from, kinds: ['daily', 'outage', 'undo', 'make_up'], order: 'day', count: MAX_ENTRIES } as const;
    const { entries } = await this.store.readLedger(program, userId, query);
    const byDay = groupBy(entries.reverse(), ({ day }) => day);

    // A count's positions go in the order in which days were credited, and a streak's in that of the days.
    const bookedAt = (day: Day): number => byDay.get(day)?.at(-1)?.at ?? startOf(day, null, rules);
    if (rules.cycleBy !== 'streak' || steps[0]?.newcomer) days.sort((a, b) => bookedAt(a) - bookedAt(b));
    return steps.map((step) => {
      const day = step.state === 'done' && step.day !== undefined ? days.shift() : undefined;
      return day === undefined ? showStep(step) : showStep({ ...step, day }, rewardIn(byDay.get(day) ?? []));
    });
  }
}

function showStep({ day, ...step }: StripStep, reward?: Reward): StepView {
  const given = reward?.parts.find(hasGoods);
  return {
    ...step,
    day: day === undefined ? undefined : formatDay(day),
    paid: reward?.points,
    given: given && { item: given.item, freezes: given.freezes, makeUpCards: given.makeUpCards },
  };
}
