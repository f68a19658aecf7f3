import { Problem } from '@daymark/common';
import {
  entryId,
  LedgerRepository,
  MemberReader,
  showMemberAt,
  SlowPath,
  withdrawalKey,
  type Act,
  type MemberView,
} from '@daymark/member';
import { andThen, arrive, settle, takesZone, todayOf, unchanged, withdrawExcuse, type Outcome } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

@Injectable()
export class ProtectionService {
  constructor(
    private readonly reader: MemberReader,
    private readonly slowPath: SlowPath,
    private readonly ledger: LedgerRepository,
  ) {}

  /** Apps send the zone at every launch, so only a real move reaches MySQL, where no loss of Redis can undo it. */
  async move(act: Act, zone: string): Promise<MemberView> {
    const { member, stale } = await this.reader.read(act.program, act.userId);
    if (!stale && !takesZone(member, zone, act)) return showMemberAt(member, act);
    const { outcome } = await this.slowPath.run(act, (history) => arrive(history.member, zone, act));
    return showMemberAt(outcome.member, act);
  }

  async withdrawExcuse(act: Act, id: string): Promise<void> {
    const { program, userId, rules, now } = act;
    await this.slowPath.run(act, async ({ member }, sql): Promise<Outcome> => {
      const entries = await this.ledger.ofKinds(sql, program, userId, ['excuse', 'excuse_withdrawn']);
      const excuse = entries.find(({ kind, key }) => kind === 'excuse' && entryId(program.key, userId, key) === id);
      if (excuse?.from === undefined || excuse.to === undefined)
        throw new Problem(404, 'excuse_not_found', 'The member has no such excuse.');
      const key = withdrawalKey(excuse.key);
      if (entries.some((entry) => entry.key === key)) return unchanged(member);

      const [range, today] = [{ from: excuse.from, to: excuse.to }, todayOf(member, now, rules)];
      return andThen(settle(member, today, rules), (settled) => {
        const { member: after, facts, entry } = withdrawExcuse(settled, range, today, rules);
        return { member: after, facts: facts.with(0, { type: 'entry', entry: { ...entry, key } }) };
      });
    });
  }
}
