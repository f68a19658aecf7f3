import { Unavailable } from '@daymark/common';
import { MemberStore, type Versioned } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { passTime } from '@daymark/rules';
import { Threads } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { RedisCalm } from './redis-calm';

const REST_FACTOR = 2;

/** Lets time pass for members. The rule acts once, so work that was cut short is just done again. */
@Injectable()
export class Waker {
  constructor(
    private readonly programs: Programs,
    private readonly store: MemberStore,
    private readonly calm: RedisCalm,
    private readonly threads: Threads,
  ) {}

  /** Returns those who must be tried again. The others' changes are in MySQL, so Redis can no longer lose them. */
  async wake(begunUnder: Program, members: readonly Versioned[]): Promise<Versioned[]> {
    const program = this.programs.cached(begunUnder.id);
    if (program?.key !== begunUnder.key || program.rules.edition !== begunUnder.rules.edition) {
      throw new Unavailable('A program changed while its timed events were going out.');
    }
    if (!this.calm.isCalm) throw new Unavailable('Timed events wait for queued check-ins.');
    const userIds = members.map(({ userId }) => userId);
    const missed = await this.store.updateMany(program, userIds, (member, { now, rules }) =>
      passTime(member, now, rules),
    );
    return members.filter(({ userId }) => missed.has(userId));
  }

  restAfter(startedAt: number, signal: AbortSignal): Promise<void> {
    return this.threads.restAfter(startedAt, REST_FACTOR, signal);
  }
}
