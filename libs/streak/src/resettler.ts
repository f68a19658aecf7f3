import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable, type JobRun } from '@daymark/common';
import { JobKinds } from '@daymark/jobs';
import { MemberStore, Outbox } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import { adopt } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

const MEMBERS_PER_PAGE = 500;
/** By then every replica has read the new calendar. */
const SPREAD_MS = 1000;

/** Stores every member under the calendar's latest edition, since boards and timed events go by what is stored. */
@Injectable()
export class Resettler {
  constructor(
    private readonly programs: Programs,
    private readonly outbox: Outbox,
    private readonly store: MemberStore,
    kinds: JobKinds,
  ) {
    kinds.register('resettle', (program, _, run) => this.resettle(program, run));
  }

  private async resettle(begunUnder: Program, { signal }: JobRun): Promise<{ members: number }> {
    await sleep(SPREAD_MS, undefined, { signal });
    await this.outbox.flushAll();
    let members = 0;
    for await (const page of this.store.scan(begunUnder, { size: MEMBERS_PER_PAGE })) {
      signal.throwIfAborted();
      const program = (await this.programs.fresh()).get(begunUnder.key);
      if (!program) break;
      const behind = page.flatMap(({ userId, member }) => (member.edition < program.rules.edition ? userId : []));
      const missed = await this.store.updateMany(program, behind, (member, { rules }) => adopt(member, rules));
      if (missed.size > 0) throw new Unavailable(`${missed.size} members could not be reached.`);
      members += page.length;
    }
    return { members };
  }
}
