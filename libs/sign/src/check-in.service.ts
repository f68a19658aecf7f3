import { Unavailable } from '@daymark/common';
import { formatInstant, invalidFields, refused, type Caller } from '@daymark/http';
import { MemberStore } from '@daymark/member-store';
import { limitMultiplier, type MemberContext, type Program } from '@daymark/program';
import { RedisOutage } from '@daymark/redis';
import {
  CalendarOutdated,
  checkIn,
  formatDay,
  NeedsHistory,
  Refusal,
  refuseBlocked,
  refuseInZone,
  rewardIn,
  takesZone,
  todayOf,
  zoneToTake,
  type CheckIn,
  type CheckInOutcome,
  type Member,
  type UserId,
  type Zone,
} from '@daymark/rules';
import { showMemberAt } from '@daymark/views';
import { Injectable } from '@nestjs/common';
import { CheckInMetrics } from './check-in.metrics';
import { BatchItem, type BatchAnswer, type CheckInAnswer } from './check-in.schemas';
import { Journal } from './journal/journal';
import type { JournalEntry } from './journal/journal-entry';
import { SharedQueue } from './journal/shared-queue';
import { QuickLookUp } from './quick-look-up';

type BatchResult = BatchAnswer['items'][number];

/** The program's zone, and the two that are furthest from any. */
const ANY_ZONE: Zone[] = [null, 'Etc/GMT+12', 'Etc/GMT-14'];

@Injectable()
export class CheckInService {
  constructor(
    private readonly store: MemberStore,
    private readonly journal: Journal,
    private readonly shared: SharedQueue,
    private readonly inMysql: QuickLookUp,
    private readonly metrics: CheckInMetrics,
  ) {}

  /** Different users' items run together. One user's run oldest first, then in the order given. */
  async checkInMany(program: Program, caller: Caller, items: readonly unknown[]): Promise<BatchAnswer> {
    const now = program.now();
    const answers = new Array<Promise<BatchResult>>(items.length);
    const wellFormed: { index: number; item: BatchItem }[] = [];
    for (const [index, given] of items.entries()) {
      const { success, data, error } = BatchItem.safeParse(given);
      if (success) wellFormed.push({ index, item: data });
      else answers[index] = Promise.resolve(refused(invalidFields(error, 'item')));
    }
    const checkInItem = ({ userId, at, timeZone, multiplier }: BatchItem): Promise<BatchResult> => {
      try {
        limitMultiplier(caller, program, multiplier);
      } catch (error) {
        return Promise.resolve(refused(error));
      }
      const context = { program, rules: program.rules, userId, now, by: caller.name, isInBatch: true };
      return this.checkIn(context, { at, timeZone, multiplier }).catch(refused);
    };
    const latest = new Map<UserId, Promise<BatchResult>>();
    wellFormed.sort((a, b) => Math.min(a.item.at ?? now, now) - Math.min(b.item.at ?? now, now));
    for (const { index, item } of wellFormed) {
      answers[index] = latest.get(item.userId)?.then(() => checkInItem(item)) ?? checkInItem(item);
      latest.set(item.userId, answers[index]);
    }
    return { items: await Promise.all(answers) };
  }

  checkIn(context: MemberContext, request: CheckIn): Promise<CheckInAnswer> {
    const startedAt = performance.now();
    return this.record(context, request).then(
      (answer) => {
        this.metrics.count(answer.status, startedAt);
        return answer;
      },
      (error: unknown) => {
        this.metrics.countError(error, startedAt);
        throw error;
      },
    );
  }

  private async record(context: MemberContext, request: CheckIn): Promise<CheckInAnswer> {
    const entry: JournalEntry = {
      programKey: context.program.key,
      userId: context.userId,
      now: context.now,
      by: context.by,
      request,
      acceptedAt: Date.now(),
      day: undefined,
      version: undefined,
    };
    let loaded: Member | undefined;
    try {
      const { outcome, isStored, version, position } = await this.store.update(context, (member) => {
        loaded = member;
        const decided = checkIn(member, request, context);
        // If the commit's answer is lost, a replay must aim at the same day, unless a later day's has overtaken this.
        const isOvertaken =
          decided.status !== 'checked_in' && decided.day > todayOf(member, context.now, context.rules);
        if (!isOvertaken) entry.day = decided.day;
        entry.acceptedAt = Date.now();
        return decided;
      });
      entry.day = outcome.day;
      entry.version = version;
      if (isStored) await this.journal.remember(entry, position);
      return answerFor(outcome, context) ?? (await this.answerFromLedger(outcome, context));
    } catch (error) {
      if (!(error instanceof NeedsHistory)) return this.queue(context, entry, loaded, error);
    }
    try {
      const { outcome } = await this.store.transact({
        context,
        needs: { history: 'if asked' },
        rule: ({ member }) => checkIn(member, request, context),
      });
      return answerFor(outcome, context) ?? (await this.answerFromLedger(outcome, context));
    } catch (error) {
      return this.queue(context, entry, loaded, error);
    }
  }

  /** A block is stored in MySQL before it is answered, so either store can tell of it. */
  private async queue(
    context: MemberContext,
    entry: JournalEntry,
    loaded: Member | undefined,
    cause: unknown,
  ): Promise<CheckInAnswer> {
    if (!(cause instanceof Unavailable || cause instanceof CalendarOutdated)) throw cause;
    const member = loaded ?? (await this.inMysql.find(context));
    if (member) refuseBlocked(member);
    if (entry.day === undefined) await this.refuseNow(context, entry.request);
    const request = { ...entry.request, inOutage: cause instanceof RedisOutage };
    const queued = { ...entry, request, mayBeBlocked: member === null || undefined };
    const segment = await this.journal.queue(queued);
    // Without a member, MySQL has just failed to answer.
    if (member) await this.shared.add(segment, queued);
    return { status: 'queued', at: formatInstant(Math.min(request.at ?? context.now, context.now)) };
  }

  /** A queued check-in is certain to count. Where its refusal depends on the member's zone, either store may tell that. */
  private async refuseNow(context: MemberContext, request: CheckIn): Promise<void> {
    const zones = context.rules.userTimeZones ? ANY_ZONE : [null];
    const refusals = zones.flatMap((zone) => refusalIn(zone, request, context));
    if (refusals[0] === undefined) return;
    if (refusals.length === zones.length) throw refusals[0];
    const { member } = await this.store.read(context.program, context.userId);
    const zone = zoneToTake(member, request, context.now);
    refuseInZone(request, zone !== undefined && takesZone(member, zone, context) ? zone : member.zone, context);
  }

  private async answerFromLedger({ day, member }: CheckInOutcome, context: MemberContext): Promise<CheckInAnswer> {
    const inLedger = await this.store
      .readEntriesOn(context.program, context.userId, day)
      .then(rewardIn, (error: unknown) => {
        if (!(error instanceof Unavailable)) throw error;
        return day === member.lastDay ? { points: member.lastPaid } : undefined;
      });
    return {
      status: 'already_checked_in',
      day: formatDay(day),
      member: showMemberAt(member, context),
      reward: inLedger,
    };
  }
}

/** Null for a repeat whose reward only the ledger knows. */
function answerFor({ status, day, member, reward }: CheckInOutcome, context: MemberContext): CheckInAnswer | null {
  return reward && { status, day: formatDay(day), reward, member: showMemberAt(member, context) };
}

function refusalIn(zone: Zone, request: CheckIn, context: MemberContext): Refusal[] {
  try {
    refuseInZone(request, zone, context);
    return [];
  } catch (error) {
    if (error instanceof Refusal) return [error];
    throw error;
  }
}
