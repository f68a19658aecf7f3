import { setTimeout as sleep } from 'node:timers/promises';
import { Database } from '@daymark/database';
import { isWorthStoring, MemberStore, type MemberFilter, type Versioned } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { Locks } from '@daymark/redis';
import { needsRecount, passTime } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { DueMemberRepository } from './due-member.repository';
import { DueStretchRepository, type Stretch } from './due-stretch.repository';
import { Waker } from './waker';

const MEMBERS_PER_STRETCH = 5000;
const MEMBERS_PER_READ = 1000;
/** While one waits for a store, the other has the thread. */
const LANES = 3;
const STRETCHES_PER_LOOK = 64;
const WAIT_MS = 100;

/** Wakes all of a program's members that pass a filter. A long scan is cut into stretches, which the replicas share. */
@Injectable()
export class DueScanner {
  constructor(
    private readonly database: Database,
    private readonly locks: Locks,
    private readonly store: MemberStore,
    private readonly waker: Waker,
    private readonly stretches: DueStretchRepository,
    private readonly members: DueMemberRepository,
  ) {}

  async scan(program: Program, filter: MemberFilter, signal: AbortSignal): Promise<void> {
    const whole = { filter, revision: program.revision, at: program.now() };
    const ends = await this.store.cut(program, MEMBERS_PER_STRETCH);
    if (ends.length === 0) return this.wakeStretch(program, whole, signal);
    const parts = [...ends, undefined].map((through, index) => ({ ...whole, after: ends[index - 1], through }));
    await this.stretches.replace(program.key, parts);
    while (await this.help(program, signal)) await sleep(WAIT_MS, undefined, { signal });
  }

  /** Does the stretches that nobody else is doing. True if some were left to others. */
  async help(program: Program, signal: AbortSignal): Promise<boolean> {
    const lanes = await Promise.allSettled(Array.from({ length: LANES }, () => this.lane(program, signal)));
    for (const lane of lanes) if (lane.status === 'rejected') throw lane.reason;
    return (await this.stretches.first(program.key, 1)).length > 0;
  }

  private async lane(program: Program, signal: AbortSignal): Promise<void> {
    for (let done = 1; done > 0;) {
      done = 0;
      for (const stretch of await this.stretches.first(program.key, STRETCHES_PER_LOOK)) {
        if (program.revision < stretch.revision || program.now() < stretch.at) return;
        await this.locks.holdIfFree(`stretch:${stretch.id}`, async () => {
          if (!(await this.stretches.has(stretch.id))) return;
          await this.wakeStretch(program, stretch, signal);
          await this.stretches.remove(stretch.id);
          done++;
        });
      }
    }
  }

  private async wakeStretch(program: Program, stretch: Stretch, signal: AbortSignal): Promise<void> {
    const startedAt = performance.now();
    const missed = await this.waker.wake(program, await this.dueIn(program, stretch));
    const latecomers = missed.map((member) => ({ ...member, programKey: program.key, wakeAt: program.now() }));
    await this.database.use((sql) => this.members.addLatecomers(sql, latecomers));
    await this.waker.restAfter(startedAt, signal);
  }

  private async dueIn(program: Program, { after, through, filter }: Stretch): Promise<Versioned[]> {
    // A row's columns tell whose day is due. Only the record tells whose points are.
    if (filter.dueAt) return this.store.list(program, filter, after, through);
    const due: Versioned[] = [];
    const { rules } = program;
    for await (const page of this.store.scan(program, {
      size: MEMBERS_PER_READ,
      after,
      through,
      where: () => filter,
    })) {
      const now = program.now();
      for (const { userId, version, member } of page) {
        if (needsRecount(member, rules) || isWorthStoring(member, passTime(member, now, rules)))
          due.push({ userId, version });
      }
    }
    return due;
  }
}
