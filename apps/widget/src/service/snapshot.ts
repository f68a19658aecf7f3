import { DaymarkError, type Schemas } from '@daymark/client';
import { addDays, addMonths, monthOf } from '../dates';
import type { Client } from './session';
import type { Who } from './token';

export type Member = Schemas['MemberAnswer'];
export type DayView = Schemas['CalendarAnswer']['days'][number];
export type Bonus = Schemas['BonusList']['items'][number];
export type Step = Schemas['CycleList']['items'][number];
export type Entry = Schemas['Entry'];

export const REWARD_KINDS: Entry['kind'][] = ['daily', 'outage', 'milestone', 'weekly', 'monthly', 'item'];
export const WEEK_DAYS = 7;

/** All that the widget has read. */
export interface Snapshot {
  readonly program: Schemas['ProgramAnswer'];
  readonly member: Member;
  readonly cycle: readonly Step[];
  readonly bonuses: readonly Bonus[];
  /** This month's days, and last month's while they matter. */
  readonly days: readonly DayView[];
  /** The latest rewards, make-ups and undos, the latest first. */
  readonly ledger: readonly Entry[];
  readonly repair: Schemas['RepairQuote'] | undefined;
  /** One of the service's stores was away, so something may be missing. */
  readonly isPartial: boolean;
}

/** The missed days that are recent enough to make up, oldest first. */
export function missedDays({ program, member, days }: Pick<Snapshot, 'program' | 'member' | 'days'>): string[] {
  return days.filter((view) => isInWindow(view, { program, member })).map(({ day }) => day);
}

export function isInWindow(
  { day, state }: DayView,
  { program, member }: Pick<Snapshot, 'program' | 'member'>,
): boolean {
  const { windowDays, maxPerMonth } = program.makeUp;
  const isOwn = day >= (member.firstDay ?? member.today) && day <= (program.endsOn ?? day);
  return state === 'missed' && isOwn && maxPerMonth > 0 && day >= addDays(member.today, -windowDays);
}

/** Reads no more than the scheme and the member need, since a user's requests are limited. */
export async function readSnapshot(client: Client, who: Who, timeZone: string | undefined): Promise<Snapshot> {
  const user = { ...who, timeZone };
  const [program, member, cycle] = await Promise.all([
    client.getProgram({ program: who.program }),
    client.getMember(user),
    client.getCycle(user),
  ]);
  let isPartial = member.stale ?? false;
  /** The card does without these while a store is away. A refusal means that there is nothing to offer. */
  const ifPossible = <T>(isNeeded: boolean, read: () => Promise<T>): Promise<T | undefined> =>
    !isNeeded || member.stale
      ? Promise.resolve(undefined)
      : read().catch((error: unknown) => {
          if (!(error instanceof DaymarkError) || ![403, 409, 422, 503].includes(error.status)) throw error;
          isPartial ||= error.status === 503;
          return undefined;
        });

  const { milestones, weekly, monthly } = program.rewards;
  const month = monthOf(member.today);
  const reach = addDays(member.today, -Math.max(program.makeUp.windowDays, WEEK_DAYS));
  const needsLastMonth = monthOf(reach) < month && monthOf(member.firstDay ?? month) < month;
  const [thisMonth, lastMonth, bonuses, ledger] = await Promise.all([
    client.getCalendar({ ...user, month }),
    ifPossible(needsLastMonth, () => client.getCalendar({ ...user, month: addMonths(month, -1) })),
    ifPossible([...milestones, ...weekly, ...monthly].length > 0, () => client.listBonuses(user)),
    ifPossible(member.firstDay !== null, () =>
      client.listLedger({ ...who, kind: [...REWARD_KINDS, 'make_up', 'undo'] }),
    ),
  ]);
  const days = [...(lastMonth?.days ?? []), ...thisMonth.days];
  const mayRepair = member.makeUpsLeft > 0 && missedDays({ program, member, days }).length > 0;
  const quote = await ifPossible(mayRepair, () => client.quoteRepair(who));
  // Until a check-in makes `timeZone` the member's, a repair goes by the program's zone, where today may be over.
  const repair = quote?.days.every((day) => day < member.today) ? quote : undefined;
  return {
    program,
    member,
    cycle: cycle.items,
    bonuses: bonuses?.items ?? [],
    days,
    ledger: ledger?.items ?? [],
    repair,
    isPartial,
  };
}
