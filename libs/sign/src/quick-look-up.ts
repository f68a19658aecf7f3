import { Gatherer, Unavailable, within } from '@daymark/common';
import { Database } from '@daymark/database';
import { MemberStore, type MemberState } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import type { Member } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

/** A check-in that has already waited for Redis is still answered within two seconds. */
const WAIT_MS = 400;
const LIMITS = { perRun: 1000, waiting: 20_000 };

/** Asks MySQL about members whose check-ins are about to be queued. Concurrent requests share a query. */
@Injectable()
export class QuickLookUp {
  private readonly lookUps = new Gatherer<number, MemberContext, MemberState>((asked) => this.lookUp(asked), LIMITS);

  constructor(
    private readonly database: Database,
    private readonly store: MemberStore,
  ) {}

  /** Null if MySQL does not tell in time. No failure here may cost a check-in. */
  find(context: MemberContext): Promise<Member | null> {
    const tooSlow = (): Error => new Unavailable('MySQL is slow.');
    return within(WAIT_MS, this.lookUps.add(context.program.key, context), tooSlow).then(
      ({ member }) => member,
      () => null,
    );
  }

  private lookUp(asked: [MemberContext, ...MemberContext[]]): Promise<MemberState[]> {
    this.database.failIfAway();
    const userIds = asked.map(({ userId }) => userId);
    return this.store.lookUp(asked[0].program, userIds, {});
  }
}
