import { audited } from '@daymark/audit';
import { invalidRequest } from '@daymark/http';
import { ERASURE, MemberStore, type Decided, type MemberState } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import { EntryAnswer, KeyedRequest, type KeyedOutcome } from '@daymark/reward';
import { andThen, merge, settleAt, unchanged, type Merged, type Party, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { MergeBody } from './member-data.schemas';

@Injectable()
export class Merger {
  constructor(private readonly store: MemberStore) {}

  /** Both members change in one transaction. Each step works the merge out, and keeps its own side. */
  async merge(context: MemberContext, idempotencyKey: string, body: MergeBody): Promise<EntryAnswer> {
    const { userId, now, rules } = context;
    if (body.from === userId)
      throw invalidRequest({ field: 'from', code: 'same_user', message: 'must be another user' });
    const keyed = new KeyedRequest(context, idempotencyKey, ['merges', body]);
    const stateOf = (id: UserId, all: readonly MemberState[]): MemberState =>
      all.find((state) => state.userId === id) as MemberState;
    const party = (id: UserId, all: readonly MemberState[]): Party => {
      const state = stateOf(id, all);
      return { ...state, member: settleAt(state.member, now, rules).member };
    };
    const joined = (all: readonly MemberState[]): Merged => merge(party(userId, all), party(body.from, all), context);

    const needs = { entries: 'all' } as const;
    const [account] = await this.store.transactTogether<KeyedOutcome>([
      {
        context: audited(context, 'member.merged', { from: body.from }),
        needs,
        rule: (state, all) => keyed.apply(state, () => joined(all).account),
      },
      {
        context: { ...context, userId: body.from },
        needs,
        rule: ({ member }, all) => {
          if (keyed.earlierIn(stateOf(userId, all).entries)) return unchanged(member);
          const { facts } = andThen(settleAt(member, now, rules), () => joined(all).guest);
          return { ...ERASURE, heir: userId, facts };
        },
      },
    ]);
    return keyed.answer(account as Decided<KeyedOutcome>);
  }
}
