import type { Sql } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { calendarOf, dueDayOf, endOf, hasPointsDue, isDaily, remindMinuteOf, zoneOf } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { isAfterProgram, reminderOf, Stage, type DueDayKey } from './due-day';
import { DueDayRepository } from './due-day.repository';
import { DueMemberRepository, type Latecomer } from './due-member.repository';

/** The changes that leave their members due on one day. */
interface Cohort extends DueDayKey {
  readonly program: Program;
  readonly changes: Change[];
}

function nameOf({ programKey, zone, day }: DueDayKey): string {
  return `${programKey} ${zone} ${day}`;
}

function cohortsOf(changes: readonly Change[]): Cohort[] {
  const cohorts = new Map<string, Cohort>();
  let cohort: Cohort | undefined;
  for (const change of changes) {
    const { program, after } = change;
    const day = dueDayOf(after, calendarOf(after, program.rules));
    if (day === null) continue;
    const zone = zoneOf(after, program.rules);
    // Most changes are due with the one before, which spares building a name.
    if (cohort?.day !== day || cohort.zone !== zone || cohort.programKey !== program.key) {
      const key = { programKey: program.key, zone, day };
      cohort = cohorts.get(nameOf(key)) ?? { program, changes: [], ...key };
      cohorts.set(nameOf(key), cohort);
    }
    cohort.changes.push(change);
  }
  return [...cohorts.values()];
}

const DECIDE_WHEN_DUE = ['settledThrough', 'edition', 'zone', 'reminder', 'reminded', 'blockedAt'] as const;

/** Such a member has been noted already, as after a grant. A change without facts may come from a repair. */
function isDueAsBefore({ program: { rules }, facts, before, after }: Change): boolean {
  if (facts.length === 0 || !isDaily(rules) || DECIDE_WHEN_DUE.some((field) => before[field] !== after[field]))
    return false;
  const calendar = calendarOf(after, rules);
  return dueDayOf(before, calendar) === dueDayOf(after, calendar);
}

function hasEnded(cohort: Cohort): boolean {
  const { program, day, zone } = cohort;
  return !isAfterProgram(cohort, program.rules) && endOf(day, zone, program.rules) <= program.now();
}

/** Those whom the day's scans will not wake in time: a scan has begun, or they want their reminder at another hour. */
function latecomersIn(cohort: Cohort, stage: number): Latecomer[] {
  const {
    programKey,
    program: { rules },
    day,
    zone,
    changes,
  } = cohort;
  const latecomers: Latecomer[] = [];
  for (const { userId, version, after } of changes) {
    if (stage === Stage.none && after.reminder === 'program') continue;
    const reminder = after.reminded ? Infinity : reminderOf(cohort, rules, remindMinuteOf(after, rules));
    const wakeAt = stage === Stage.end ? endOf(day, zone, rules) : reminder;
    if (wakeAt < Infinity) latecomers.push({ programKey, userId, version, wakeAt });
  }
  return latecomers;
}

/** Those whose points came, or came back, after the scan for them may have begun. */
function latePointsIn(changes: readonly Change[]): Latecomer[] {
  return changes
    .filter(({ after, program }) => after.lots.length > 0 && hasPointsDue(after, program.now(), program.rules))
    .map(({ program, userId, version }) => ({ programKey: program.key, userId, version, wakeAt: 0 }));
}

/**
 * Notes the days on which members are due. A scan sees every member who was stored before it began. Whoever becomes
 * due after that is noted by name, so that one undo in the evening does not cost another scan of all members.
 */
@Injectable()
export class DueTracker {
  constructor(
    private readonly days: DueDayRepository,
    private readonly members: DueMemberRepository,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const cohorts = cohortsOf(changes.filter((change) => !isDueAsBefore(change)));
    const latePoints = latePointsIn(changes);
    const erasures = changes.filter(({ isErasure }) => isErasure);
    return {
      store: async (sql) => {
        await this.store(sql, cohorts);
        await this.members.addLatecomers(sql, latePoints);
        for (const { program, userId } of erasures) await this.members.forget(sql, program.key, userId);
      },
    };
  }

  private async store(sql: Sql, cohorts: readonly Cohort[]): Promise<void> {
    const ended = new Set(cohorts.filter(hasEnded));
    const begun = await this.days.note(
      sql,
      cohorts.filter((cohort) => !ended.has(cohort)),
    );
    const stages = new Map(begun.map((due) => [nameOf(due), due.stage]));
    const latecomers = cohorts.flatMap((cohort) =>
      latecomersIn(cohort, ended.has(cohort) ? Stage.end : (stages.get(nameOf(cohort)) ?? Stage.none)),
    );
    await this.members.addLatecomers(sql, latecomers);
  }
}
