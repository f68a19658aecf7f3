import { Problem } from '@daymark/common';
import {
  entryId,
  FastPath,
  LedgerRepository,
  showMemberAt,
  SlowPath,
  withdrawalKey,
  type Act,
  type MemberView,
} from '@daymark/member';
import { andThen, arrive, settle, todayOf, unchanged, withdrawExcuse, type Outcome } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

@Injectable()
export class ProtectionService {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly ledger: LedgerRepository,
  ) {}

  async move(act: Act, zone: string): Promise<MemberView> {
    const { outcome } = await this.fastPath.run(act, (member) => arrive(member, zone, act));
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
        const withdrawn = withdrawExcuse(settled, range, today, rules);
        return { member: withdrawn.member, facts: [{ type: 'entry', entry: { ...withdrawn.entry, key } }] };
      });
    });
  }
}
