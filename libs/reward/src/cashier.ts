import { hash } from 'node:crypto';
import { forbidden, isTokenName, Problem } from '@daymark/http';
import { entriesOf, MemberStore, type LedgerEntry } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import {
  andThen,
  settleAt,
  todayOf,
  withEntryAs,
  type Day,
  type Entered,
  type EntryKind,
  type Member,
  type Outcome,
} from '@daymark/rules';
import { showEntryTo, showMemberAt } from '@daymark/views';
import { Injectable } from '@nestjs/common';
import type { EntryAnswer } from './reward.schemas';

/** The kinds of entry that a request with an idempotency key makes. */
const REQUESTED_KINDS: readonly EntryKind[] = ['grant', 'spend', 'freeze', 'make_up', 'make_up_cards', 'excuse'];

/** A user's tokens have keys of their own, so that they cannot take one that the backend will use. */
const TOKEN_SCOPE = 'user:';
const BACKEND_SCOPE = '';

function entryKey(kind: EntryKind, scope: string, idempotencyKey: string): string {
  return `${kind}:${scope}${digest(idempotencyKey)}`;
}

function digest(text: string): string {
  return hash('sha256', text).slice(0, 40);
}

/**
 * Applies requests that end in a ledger entry. The entry is itself the record of its idempotency key,
 * so a key is used up exactly when its change is committed, and a refusal leaves it free.
 */
@Injectable()
export class Cashier {
  constructor(private readonly store: MemberStore) {}

  /** `request` tells one request from another, and its `note` goes into the entry. `rule` is given the member with the ended days settled. */
  async enterOnce(
    context: MemberContext,
    idempotencyKey: string,
    request: [route: string, body: { readonly note?: string }],
    rule: (member: Member, today: Day) => Entered,
  ): Promise<EntryAnswer> {
    const { rules, now } = context;
    const isToken = isTokenName(context.by);
    const { note } = request[1];
    if (isToken && note !== undefined) throw forbidden('A user token may not use "note".');
    const scope = isToken ? TOKEN_SCOPE : BACKEND_SCOPE;
    const fingerprint = digest(JSON.stringify(request));
    // A token also finds its entries in the backend's scope, where ledgers from before the scopes have them.
    const scopes = isToken ? [TOKEN_SCOPE, BACKEND_SCOPE] : [BACKEND_SCOPE];
    const keys = scopes.flatMap((own) => REQUESTED_KINDS.map((kind) => entryKey(kind, own, idempotencyKey)));

    const { outcome, change } = await this.store.transact({
      context,
      needs: { entries: { keys } },
      rule: ({ member, entries }): Outcome & { earlier?: LedgerEntry } => {
        const settled = settleAt(member, now, rules);
        const earlier = entries.find(({ by }) => !isToken || isTokenName(by));
        if (earlier?.fingerprint === fingerprint) return { member: settled.member, facts: [], earlier };
        if (earlier)
          throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was used for another request.');

        const entered = andThen(settled, (current) => rule(current, todayOf(current, now, rules)));
        const { entry } = entered;
        return withEntryAs(entered, { ...entry, note, key: entryKey(entry.kind, scope, idempotencyKey), fingerprint });
      },
    });

    const entry = change ? entriesOf(change).find((made) => made.fingerprint === fingerprint) : outcome.earlier;
    if (!entry) throw new Error('A request was applied without its entry');
    return { entry: showEntryTo(context, entry), member: showMemberAt(outcome.member, context) };
  }
}
