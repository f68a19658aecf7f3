import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import {
  dayBitmapsFrom,
  place,
  SightingRepository,
  Spaces,
  TraceRepository,
  type Sighted,
  type Sighting,
  type Traces,
} from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import { Programs } from '@daymark/program';
import type { Day, UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Audit, Mismatch, Suspect } from './audit';
import { Comparison } from './compare';

/** The wait before each closer look at members who keep changing. */
const LOOK_AFTER_MS = [0, 20, 100, 300];
/** A closer look waits for the outbox, so suspects are gathered for it. */
const SUSPECTS_PER_LOOK = 500;

export interface Examination {
  /** Members for whom this is false are left to another pass. */
  readonly isWanted?: (traces: Traces) => boolean;
  /** Members whose slot another has too. */
  readonly sharingSlots?: ReadonlySet<UserId>;
}

/**
 * Compares what was seen in Redis with MySQL. The two are read at different instants, so a difference only makes
 * a suspect. It is reported if it is there again in a MySQL snapshot before and after which Redis holds the same.
 */
@Injectable()
export class Examiner {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly outbox: Outbox,
    private readonly spaces: Spaces,
    private readonly sightings: SightingRepository,
    private readonly traces: TraceRepository,
  ) {}

  sight({ program }: Audit, userIds: readonly UserId[], days: readonly Day[]): Promise<Sighted[]> {
    return Promise.all(
      [...groupBy(userIds, (userId) => place(userId).partition)].map(([partition, ofPartition]) =>
        this.spaces.within(program.key, partition, (space) => this.sightings.inspect(space, ofPartition, days)),
      ),
    );
  }

  /** Takes the first look, and returns at how many members. */
  async examine(audit: Audit, sightings: readonly Sighting[], examination: Examination = {}): Promise<number> {
    const { isWanted = (): boolean => true, sharingSlots } = examination;
    const tracesOf = await this.tracesFor(audit, sightings);
    const wanted = sightings.filter(({ userId }) => isWanted(tracesOf(userId)));
    for (const sighting of wanted) {
      const { userId, state, slot } = sighting;
      const { faults, days } = new Comparison(audit.range, tracesOf(userId), sighting);
      const sharedSlot = slot !== null && sharingSlots?.has(userId) ? slot : undefined;
      if (faults.size === 0 && state !== 'busy' && sharedSlot === undefined) continue;
      audit.suspects.push({ userId, days: slot === null ? [] : [...days], sharedSlot });
    }
    if (audit.suspects.length >= SUSPECTS_PER_LOOK) await this.judgeSuspects(audit);
    return wanted.length;
  }

  /** Clears or reports each member who awaits a closer look. */
  async judgeSuspects(audit: Audit): Promise<void> {
    let suspects = audit.suspects.splice(0);
    for (const [look, waitMs] of LOOK_AFTER_MS.entries()) {
      if (suspects.length === 0) return;
      await sleep(waitMs);
      suspects = await this.lookCloser(audit, suspects, look === LOOK_AFTER_MS.length - 1);
    }
  }

  /** Returns the suspects who changed meanwhile. At the last look, those are judged by MySQL alone. */
  private async lookCloser(audit: Audit, suspects: readonly Suspect[], isLast: boolean): Promise<Suspect[]> {
    const sharedSlots = new Map(suspects.map(({ userId, sharedSlot }) => [userId, sharedSlot]));
    const doubted = new Set(suspects.flatMap(({ days }) => days));
    const days = audit.bitmapDays.filter((day) => doubted.has(day));
    const sighted = await this.sight(audit, [...sharedSlots.keys()], days);
    await Promise.all(
      sighted.map(async ({ position }) => {
        if (!(await this.outbox.flush(position))) await this.outbox.flushPartition(position.partition);
      }),
    );
    const seen = sighted.flatMap(({ sightings }) => sightings);
    const tracesOf = await this.tracesFor(audit, seen);
    const steady = await this.steadyAmong(audit, seen, tracesOf);
    const keptDays = await this.stillKept(audit, days);

    const mismatches: Mismatch[] = [];
    for (const sighting of seen.filter(({ userId }) => isLast || steady.has(userId))) {
      const { userId, value } = sighting;
      const traces = tracesOf(userId);
      const slot = sharedSlots.get(userId) === sighting.slot ? null : sighting.slot;
      const inRedis = steady.has(userId) ? { ...sighting, slot, askedDays: keptDays } : null;
      const { faults, days } = new Comparison(audit.range, traces, inRedis);
      if (faults.size === 0) continue;
      const valueInWrongSlot = faults.has('slot_invalid') && value !== null ? value : undefined;
      const unreadableRow = traces.row?.stored === null ? traces.row.record : undefined;
      mismatches.push({ userId, faults, days, valueInWrongSlot, unreadableRow });
    }
    await audit.onMismatches(mismatches);
    return suspects.filter(({ userId }) => !steady.has(userId));
  }

  /** The members of whom Redis still holds what was seen. */
  private async steadyAmong(
    audit: Audit,
    seen: readonly Sighting[],
    tracesOf: (userId: UserId) => Traces,
  ): Promise<Set<UserId>> {
    const lookAgain = async (userIds: readonly UserId[]): Promise<Sighting[]> =>
      (await this.sight(audit, userIds, [])).flatMap(({ sightings }) => sightings);
    const was = new Map(seen.filter(({ state }) => state !== 'busy').map((sighting) => [sighting.userId, sighting]));
    // Absent twice is no proof, since a member can come and be erased in between. Their locked row rules that out.
    const lacking = new Set(
      seen.filter(({ userId, state }) => state === 'absent' && tracesOf(userId).row).map(({ userId }) => userId),
    );
    const now = await lookAgain([...was.keys()].filter((userId) => !lacking.has(userId)));
    if (lacking.size > 0) {
      const underLock = await this.database.transaction(async (sql) =>
        lookAgain(await this.traces.lockFreeRows(sql, audit.program, [...lacking])),
      );
      now.push(...underLock);
    }
    return new Set(now.filter((sighting) => isSame(sighting, was.get(sighting.userId))).map(({ userId }) => userId));
  }

  /** The oldest bitmaps are dropped as the program's clock moves on. */
  private async stillKept({ program }: Audit, days: readonly Day[]): Promise<Day[]> {
    if (days.length === 0) return [];
    await this.programs.refresh();
    const from = dayBitmapsFrom(this.programs.cached(program.id) ?? program);
    return days.filter((day) => day >= from);
  }

  private tracesFor({ program, range }: Audit, sightings: readonly Sighting[]): Promise<(userId: UserId) => Traces> {
    const userIds = sightings.map(({ userId }) => userId);
    return this.database.transaction((sql) => this.traces.find(sql, program, userIds, range), 'RepeatableRead');
  }
}

function isSame(a: Sighting, b: Sighting | undefined): boolean {
  return a.state === b?.state && a.slot === b.slot && a.record.equals(b.record);
}
