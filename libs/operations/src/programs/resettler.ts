import { setTimeout as sleep } from 'node:timers/promises';
import { Unavailable, type JobRun } from '@daymark/common';
import { Database } from '@daymark/database';
import { actOn, FastPath, MemberRepository, Spaces, type MemberRow } from '@daymark/member';
import { Outbox } from '@daymark/outbox';
import { Programs, type Program } from '@daymark/program';
import { PARTITIONS } from '@daymark/redis';
import { settleAt, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

const MEMBERS_PER_PAGE = 500;
/** By then every replica has read the new calendar. */
const SPREAD_MS = 1000;

/** Stores every member under the calendar's latest edition, since boards and timed events go by what is stored. */
@Injectable()
export class Resettler {
  constructor(
    private readonly database: Database,
    private readonly programs: Programs,
    private readonly outbox: Outbox,
    private readonly spaces: Spaces,
    private readonly members: MemberRepository,
    private readonly fastPath: FastPath,
  ) {}

  async resettle({ key }: Program, { signal, report }: JobRun): Promise<{ members: number }> {
    await sleep(SPREAD_MS, undefined, { signal });
    await this.outbox.flushAll();
    const expected = (await this.spaces.openAll(key)).reduce((sum, { slots }) => sum + slots, 1);
    let members = 0;
    for (let after: UserId | null = null; ;) {
      signal.throwIfAborted();
      const program = (await this.programs.fresh()).get(key);
      if (!program) return { members };
      const start: UserId | null = after;
      const rows: MemberRow[] = await this.database.use((sql) =>
        this.members.page(sql, program, PARTITIONS, start, MEMBERS_PER_PAGE),
      );
      const behind = rows.filter(({ member }) => member.edition < program.rules.edition);
      await Promise.all(behind.map(({ userId }) => this.settle(program, userId)));
      report(Math.min((members += rows.length) / expected, 1));
      after = rows[MEMBERS_PER_PAGE - 1]?.userId ?? null;
      if (after === null) return { members };
    }
  }

  private async settle(program: Program, userId: UserId): Promise<void> {
    const act = actOn(program, userId);
    const { position } = await this.fastPath.run(act, (member) =>
      member.edition < act.rules.edition ? settleAt(member, act.now, act.rules) : { member, facts: [] },
    );
    if (!(await this.outbox.flush(position))) throw new Unavailable('Redis lost changes while members were settled.');
  }
}
