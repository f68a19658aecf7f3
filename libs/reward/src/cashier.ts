import { Problem } from '@daymark/http';
import { entryId, MemberStore, type MemberState } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import { refund, type Day, type Entered, type Member, type RefundRequest } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { KeyedRequest, type KeyedOutcome, type NamedRequest } from './keyed-request';
import { EntryAnswer } from './reward.schemas';

/** Applies requests that end in a ledger entry, once for each idempotency key. */
@Injectable()
export class Cashier {
  constructor(private readonly store: MemberStore) {}

  /** `rule` is given the member's record with the ended days settled, and the whole history if it asks for that. */
  async enterOnce(
    context: MemberContext,
    idempotencyKey: string,
    request: NamedRequest,
    rule: (member: Member, today: Day) => Entered,
  ): Promise<EntryAnswer> {
    const keyed = new KeyedRequest(context, idempotencyKey, request);
    const needs = { entries: keyed.earlierEntries, history: 'if asked' } as const;
    return keyed.answer(await this.store.transact({ context, needs, rule: (state) => keyed.apply(state, rule) }));
  }

  /** An id is a hash, so only the whole ledger can tell whose it is. */
  async refund(
    context: MemberContext,
    idempotencyKey: string,
    request: RefundRequest & NamedRequest[1],
  ): Promise<EntryAnswer> {
    const { program, userId } = context;
    const keyed = new KeyedRequest(context, idempotencyKey, ['refunds', request]);
    const rule = (state: MemberState): KeyedOutcome => {
      const original = state.entries.find(({ key }) => entryId(program.key, userId, key) === request.of);
      if (!original) throw new Problem(404, 'entry_not_found', "The member's ledger has no such entry.");
      return keyed.apply(state, (member) => refund(member, original, state.entries, request, context));
    };
    return keyed.answer(await this.store.transact({ context, needs: { entries: 'all' }, rule }));
  }
}
