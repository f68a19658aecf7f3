import { setTimeout as sleep } from 'node:timers/promises';
import { chunks, Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { isWorthStoring, MemberStore, Outbox, type MemberFilter } from '@daymark/member-store';
import { ProgramRepository, Programs, type Program } from '@daymark/program';
import { endOf, needsRecount, passTime } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Stage, stageDue } from './due-day';
import { DueDayRepository } from './due-day.repository';
import { DueMemberRepository, type Versioned } from './due-member.repository';
import { pointsDueThrough } from './due-points';
import { RedisCalm } from './redis-calm';

const MEMBERS_PER_READ = 5000;
const MEMBERS_PER_WAKE = 500;

/** Rests for as long as the step took, which leaves at least half of the time to check-ins. */
async function gently<T>(signal: AbortSignal, step: () => Promise<T>): Promise<T> {
  const startedAt = performance.now();
  const result = await step();
  await sleep(performance.now() - startedAt, undefined, { signal });
  return result;
}

/** Lets time pass for a program's due members. The rule acts once, so a sweep that was cut short is just run again. */
@Injectable()
export class DueSweeper {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly store: MemberStore,
    private readonly outbox: Outbox,
    private readonly calm: RedisCalm,
    private readonly days: DueDayRepository,
    private readonly members: DueMemberRepository,
  ) {}

  async sweep(program: Program, signal: AbortSignal): Promise<void> {
    const due = (await this.days.of([program.key]))
      .map((day) => ({ ...day, stage: stageDue(day, program) }))
      .filter(({ stage }) => stage !== Stage.none);
    for (const day of due) await this.days.begin(day, day.stage);
    const dueAt = due.map(({ day, zone }) => endOf(day, zone, program.rules));
    if (due.length > 0) await this.scan(program, { dueAt }, signal);
    for (const day of due) {
      if (day.stage === Stage.end) await this.days.remove(day, day.stage);
      else await this.days.markReminded(day, day.stage, program.revision);
    }
    const pointsThrough = pointsDueThrough(program);
    if (pointsThrough !== null) {
      await this.outbox.flushAll();
      await this.scan(program, { pointsFrom: 1 }, signal);
    }
    await this.wakeLatecomers(program, signal);
    if (pointsThrough === null) return;
    await this.repository.markExpired(program.key, pointsThrough);
    await this.programs.refresh();
  }

  private async scan(program: Program, filter: MemberFilter, signal: AbortSignal): Promise<void> {
    const pages = this.store.scan(program, { size: MEMBERS_PER_READ, where: () => filter });
    for (;;) {
      const page = await gently(signal, () => pages.next());
      if (page.done) return;
      const members = page.value;
      for (const part of chunks(members, MEMBERS_PER_WAKE)) {
        await gently(signal, async () => {
          const [now, rules] = [program.now(), program.rules];
          const due = part.filter(
            ({ member }) => needsRecount(member, rules) || isWorthStoring(member, passTime(member, now, rules)),
          );
          const missed = [...(await this.wake(program, due))];
          const latecomers = missed.map(({ userId, version }) => ({
            programKey: program.key,
            userId,
            version,
            wakeAt: now,
          }));
          await this.database.use((sql) => this.members.addLatecomers(sql, latecomers));
        });
      }
    }
  }

  private async wakeLatecomers(program: Program, signal: AbortSignal): Promise<void> {
    for (let woken = MEMBERS_PER_WAKE; woken === MEMBERS_PER_WAKE;) {
      woken = await gently(signal, async () => {
        const latecomers = await this.members.latecomers(program, MEMBERS_PER_WAKE);
        const missed = await this.wake(program, latecomers);
        const done = latecomers.filter((member) => !missed.has(member));
        await this.members.removeLatecomers(program.key, done);
        if (missed.size > 0) throw new Unavailable(`${missed.size} due members could not be reached.`);
        return done.length;
      });
    }
  }

  /** Returns those who must be tried again. The others' changes are in MySQL, so Redis can no longer lose them. */
  private async wake(begunUnder: Program, members: readonly Versioned[]): Promise<Set<Versioned>> {
    const program = this.programs.cached(begunUnder.id);
    if (program?.key !== begunUnder.key || program.rules.edition !== begunUnder.rules.edition) {
      throw new Unavailable('A program changed while its timed events were going out.');
    }
    if (!this.calm.isCalm) throw new Unavailable('Timed events wait for queued check-ins.');

    const userIds = members.map(({ userId }) => userId);
    const missed = await this.store.updateMany(program, userIds, (member, { now, rules }) =>
      passTime(member, now, rules),
    );
    return new Set(members.filter(({ userId }) => missed.has(userId)));
  }
}
