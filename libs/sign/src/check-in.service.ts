import { formatInstant, groupBy, invalidFields, toProblem, Unavailable } from '@daymark/common';
import { actOn, FastPath, MemberReader, showMemberAt, SlowPath, type Act } from '@daymark/member';
import type { Program } from '@daymark/program';
import { RedisAway } from '@daymark/redis';
import {
  CalendarOutdated,
  checkIn,
  formatDay,
  NeedsHistory,
  refuseInZone,
  Refusal,
  takesZone,
  zoneToTake,
  type CheckIn,
  type CheckInOutcome,
  type Zone,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CheckInMetrics } from './check-in.metrics';
import { BatchItem, type BatchAnswer, type CheckInAnswer } from './check-in.schemas';
import { Journal } from './journal/journal';
import type { JournalEntry } from './journal/journal-entry';

/** The program's zone, and the two that are furthest from any. */
const ANY_ZONE: Zone[] = [null, 'Etc/GMT+12', 'Etc/GMT-14'];

@Injectable()
export class CheckInService {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly reader: MemberReader,
    private readonly journal: Journal,
    private readonly metrics: CheckInMetrics,
  ) {}

  async checkIn(act: Act, request: CheckIn): Promise<CheckInAnswer> {
    const startedAt = performance.now();
    try {
      const answer = await this.record(act, request);
      this.metrics.count(answer.status, startedAt);
      return answer;
    } catch (error) {
      this.metrics.countError(error, startedAt);
      throw error;
    }
  }

  /** Different users' items run together. One user's run oldest first, then in the order given. */
  async checkInMany(program: Program, by: string, items: readonly unknown[]): Promise<BatchAnswer> {
    const now = program.now();
    const answers = new Array<BatchAnswer['items'][number]>(items.length);
    const wellFormed: [number, BatchItem][] = [];
    for (const [index, item] of items.entries()) {
      const { success, data, error } = BatchItem.safeParse(item);
      if (success) wellFormed.push([index, data]);
      else answers[index] = refused(invalidFields(error, 'item'));
    }
    const checkInUser = async ([userId, own]: [UserId, [number, CheckIn][]]): Promise<void> => {
      own.sort(([, a], [, b]) => Math.min(a.at ?? now, now) - Math.min(b.at ?? now, now));
      for (const [index, request] of own) {
        answers[index] = await this.checkIn(actOn(program, userId, by, now), request).catch(refused);
      }
    };
    await Promise.all([...groupBy(wellFormed, ([, item]) => item.userId)].map(checkInUser));
    return { items: answers };
  }

  private async record(act: Act, request: CheckIn): Promise<CheckInAnswer> {
    const entry: JournalEntry = {
      programKey: act.program.key,
      userId: act.userId,
      now: act.now,
      by: act.by,
      request,
      acceptedAt: Date.now(),
    };
    try {
      const { outcome, isStored, version, position } = await this.fastPath.run(act, (member) => {
        const decided = checkIn(member, request, act);
        // If the commit's answer is lost, a replay must aim at the same day.
        entry.day = decided.day;
        entry.acceptedAt = Date.now();
        return decided;
      });
      entry.version = version;
      if (isStored) await this.journal.remember(entry, position);
      return await this.show(outcome, act);
    } catch (error) {
      if (!(error instanceof NeedsHistory)) return this.queue(act, entry, error);
    }
    try {
      return await this.show(
        (await this.slowPath.run(act, ({ member }) => checkIn(member, request, act))).outcome,
        act,
      );
    } catch (error) {
      return this.queue(act, entry, error);
    }
  }

  private async queue(act: Act, entry: JournalEntry, cause: unknown): Promise<CheckInAnswer> {
    if (!(cause instanceof Unavailable || cause instanceof CalendarOutdated)) throw cause;
    if (entry.day === undefined) await this.refuseNow(act, entry.request);
    const request = { ...entry.request, inOutage: cause instanceof RedisAway };
    await this.journal.queue({ ...entry, request });
    return { status: 'queued', at: formatInstant(Math.min(request.at ?? act.now, act.now)) };
  }

  /** A queued check-in is certain to count. Where its refusal depends on the member's zone, either store may tell that. */
  private async refuseNow(act: Act, request: CheckIn): Promise<void> {
    const zones = act.rules.userTimeZones ? ANY_ZONE : [null];
    const refusals = zones.flatMap((zone) => refusalIn(zone, request, act));
    if (refusals[0] === undefined) return;
    if (refusals.length === zones.length) throw refusals[0];
    const { member } = await this.reader.read(act.program, act.userId);
    const zone = zoneToTake(member, request, act.now);
    refuseInZone(request, zone !== undefined && takesZone(member, zone, act) ? zone : member.zone, act);
  }

  private async show({ status, day, member, reward }: CheckInOutcome, act: Act): Promise<CheckInAnswer> {
    const view = { day: formatDay(day), member: showMemberAt(member, act) };
    if (reward !== null) return { status, day: view.day, reward, member: view.member };
    const inLedger = await this.reader.rewardOn(act.program, act.userId, day).catch((error: unknown) => {
      if (!(error instanceof Unavailable)) throw error;
      return day === member.lastDay ? { points: member.lastPaid } : undefined;
    });
    return { status: 'already_checked_in', ...view, reward: inLedger };
  }
}

function refusalIn(zone: Zone, request: CheckIn, act: Act): Refusal[] {
  try {
    refuseInZone(request, zone, act);
    return [];
  } catch (error) {
    if (error instanceof Refusal) return [error];
    throw error;
  }
}

function refused(error: unknown): BatchAnswer['items'][number] {
  const { status, code, message } = toProblem(error);
  if (status === 500) throw error;
  return { status: 'refused', code, detail: message };
}
