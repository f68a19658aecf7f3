import { Unavailable } from '@daymark/common';
import { Outbox } from '@daymark/member-store';
import { ProgramRepository, Programs, type Program } from '@daymark/program';
import { endOf } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { Stage, stageDue } from './due-day';
import { DueDayRepository } from './due-day.repository';
import { DueMemberRepository } from './due-member.repository';
import { pointsDueThrough } from './due-points';
import { DueScanner } from './due-scanner';
import { Waker } from './waker';

const MEMBERS_PER_WAKE = 500;

/** Finds what is due in a program, and notes what has been done. */
@Injectable()
export class DueSweeper {
  constructor(
    private readonly programs: Programs,
    private readonly repository: ProgramRepository,
    private readonly outbox: Outbox,
    private readonly scanner: DueScanner,
    private readonly waker: Waker,
    private readonly days: DueDayRepository,
    private readonly members: DueMemberRepository,
  ) {}

  async sweep(program: Program, signal: AbortSignal): Promise<void> {
    const due = (await this.days.of([program.key]))
      .map((day) => ({ ...day, stage: stageDue(day, program) }))
      .filter(({ stage }) => stage !== Stage.none);
    for (const day of due) await this.days.begin(day, day.stage);
    const dueAt = due.map(({ day, zone }) => endOf(day, zone, program.rules));
    if (due.length > 0) await this.scanner.scan(program, { dueAt }, signal);
    for (const day of due) {
      if (day.stage === Stage.end) await this.days.remove(day, day.stage);
      else await this.days.markReminded(day, day.stage, program.revision);
    }
    const pointsThrough = pointsDueThrough(program);
    if (pointsThrough !== null) {
      await this.outbox.flushAll();
      await this.scanner.scan(program, { pointsFrom: 1 }, signal);
    }
    await this.wakeLatecomers(program, signal);
    if (pointsThrough === null) return;
    await this.repository.markExpired(program.key, pointsThrough);
    await this.programs.refresh();
  }

  private async wakeLatecomers(program: Program, signal: AbortSignal): Promise<void> {
    for (let woken = MEMBERS_PER_WAKE; woken === MEMBERS_PER_WAKE;) {
      const startedAt = performance.now();
      const latecomers = await this.members.latecomers(program, MEMBERS_PER_WAKE);
      const missed = await this.waker.wake(program, latecomers);
      await this.members.removeLatecomers(
        program.key,
        latecomers.filter((member) => !missed.includes(member)),
      );
      if (missed.length > 0) throw new Unavailable(`${missed.length} due members could not be reached.`);
      woken = latecomers.length;
      await this.waker.restAfter(startedAt, signal);
    }
  }
}
