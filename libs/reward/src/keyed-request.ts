import { hash } from 'node:crypto';
import { forbidden, isTokenName, Problem } from '@daymark/http';
import { entriesOf, type Decided, type LedgerEntry, type MemberState, type Verdict } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import {
  andThen,
  settleAt,
  todayOf,
  unchanged,
  withEntryAs,
  type Day,
  type Entered,
  type EntryKind,
  type Member,
} from '@daymark/rules';
import { showEntryTo, showMemberAt } from '@daymark/views';
import { EntryAnswer } from './reward.schemas';

/** The kinds of entry that a request with an idempotency key makes. */
const REQUESTED_KINDS: readonly EntryKind[] = [
  ...(['grant', 'spend', 'refund', 'revoke', 'merge'] as const),
  ...(['freeze', 'make_up', 'make_up_cards', 'excuse'] as const),
];

/** A user's tokens have keys of their own, so that they cannot take one that the backend will use. */
const TOKEN_SCOPE = 'user:';
const BACKEND_SCOPE = '';

/** Tells one request from another. Its `note` goes into the entry. */
export type NamedRequest = [route: string, body: { readonly note?: string }];

export type KeyedOutcome = Verdict & { readonly earlier?: LedgerEntry };

function digest(text: string): string {
  return hash('sha256', text).slice(0, 40);
}

export function keyReused(): Problem {
  return new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was used for another request.');
}

/**
 * A request that ends in a ledger entry. The entry is itself the record of its idempotency key,
 * so a key is used up exactly when its change is committed, and a refusal leaves it free.
 */
export class KeyedRequest {
  /** Where the ledger may have an earlier attempt. */
  readonly earlierEntries: { readonly kinds: readonly EntryKind[]; readonly names: readonly string[] };
  private readonly isToken: boolean;
  private readonly keyHash: string;
  private readonly fingerprint: string;
  private readonly note: string | undefined;

  constructor(
    private readonly context: MemberContext,
    idempotencyKey: string,
    request: NamedRequest,
  ) {
    this.isToken = isTokenName(context.by);
    this.note = request[1].note;
    if (this.isToken && this.note !== undefined) throw forbidden('A user token may not use "note".');
    this.keyHash = digest(idempotencyKey);
    this.fingerprint = digest(JSON.stringify(request));
    // A token also finds its entries in the backend's scope, where ledgers from before the scopes have them.
    const scopes = this.isToken ? [TOKEN_SCOPE, BACKEND_SCOPE] : [BACKEND_SCOPE];
    this.earlierEntries = { kinds: REQUESTED_KINDS, names: scopes.map((scope) => scope + this.keyHash) };
  }

  /** The entry of an earlier attempt at this request. */
  earlierIn(entries: readonly LedgerEntry[]): LedgerEntry | undefined {
    const hasKey = ({ kind, key }: LedgerEntry): boolean =>
      this.earlierEntries.names.some((name) => key === `${kind}:${name}`);
    const earlier = entries.find((entry) => hasKey(entry) && (!this.isToken || isTokenName(entry.by)));
    if (earlier && earlier.fingerprint !== this.fingerprint) throw keyReused();
    return earlier;
  }

  /** Applies the rule to the settled member, unless an earlier attempt has. */
  apply({ member, entries }: MemberState, rule: (member: Member, today: Day) => Entered): KeyedOutcome {
    const { now, rules } = this.context;
    const earlier = this.earlierIn(entries);
    if (earlier) return { ...unchanged(member), earlier };
    const entered = andThen(settleAt(member, now, rules), (current) => rule(current, todayOf(current, now, rules)));
    const key = `${entered.entry.kind}:${this.isToken ? TOKEN_SCOPE : BACKEND_SCOPE}${this.keyHash}`;
    return withEntryAs(entered, { ...entered.entry, note: this.note, key, fingerprint: this.fingerprint });
  }

  answer({ outcome, change }: Decided<KeyedOutcome>): EntryAnswer {
    const { now, rules } = this.context;
    const entry =
      outcome.earlier ?? (change && entriesOf(change).find((made) => made.fingerprint === this.fingerprint));
    if (!entry) throw new Error('A request was applied without its entry');
    return {
      entry: showEntryTo(this.context, entry),
      member: showMemberAt(settleAt(outcome.member, now, rules).member, this.context),
    };
  }
}
