import { Problem } from '@daymark/http';
import { entryId, MemberStore, withdrawalKey, type MemberState } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import {
  andThen,
  arrive,
  setReminder,
  settleAt,
  takesZone,
  unchanged,
  withdrawExcuse,
  withEntryAs,
  type Member,
  type Outcome,
} from '@daymark/rules';
import { MemberView, showMemberAt } from '@daymark/views';
import { Injectable } from '@nestjs/common';

@Injectable()
export class ProtectionService {
  constructor(private readonly store: MemberStore) {}

  /** Apps send the zone at every launch, so only a real move reaches MySQL, where no loss of Redis can undo it. */
  async move(context: MemberContext, zone: string): Promise<MemberView> {
    const { member, stale } = await this.store.read(context.program, context.userId);
    if (!stale && !takesZone(member, zone, context)) return showMemberAt(member, context);
    const { outcome } = await this.store.transact({ context, rule: (state) => arrive(state.member, zone, context) });
    return showMemberAt(outcome.member, context);
  }

  async remind(context: MemberContext, reminder: Member['reminder']): Promise<MemberView> {
    const { member, stale } = await this.store.read(context.program, context.userId);
    if (!stale && member.reminder === reminder) return showMemberAt(member, context);
    const rule = (state: MemberState): Outcome =>
      andThen(settleAt(state.member, context.now, context.rules), (settled) => setReminder(settled, reminder));
    return showMemberAt((await this.store.transact({ context, rule })).outcome.member, context);
  }

  async withdrawExcuse(context: MemberContext, id: string): Promise<void> {
    const { program, userId, rules, now } = context;
    const rule = ({ member, entries }: MemberState): Outcome => {
      const excuse = entries.find(({ kind, key }) => kind === 'excuse' && entryId(program.key, userId, key) === id);
      if (excuse?.from === undefined || excuse.to === undefined)
        throw new Problem(404, 'excuse_not_found', 'The member has no such excuse.');
      const key = withdrawalKey(excuse.key);
      if (entries.some((entry) => entry.key === key)) return unchanged(member);

      const range = { from: excuse.from, to: excuse.to };
      const withdrawn = andThen(settleAt(member, now, rules), (settled) => withdrawExcuse(settled, range, context));
      return withEntryAs(withdrawn, { ...withdrawn.entry, key });
    };
    await this.store.transact({ context, needs: { entries: { kinds: ['excuse', 'excuse_withdrawn'] } }, rule });
  }
}
