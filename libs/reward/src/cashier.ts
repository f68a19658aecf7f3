import { hash } from 'node:crypto';
import { isTokenName, Problem } from '@daymark/common';
import type { Sql } from '@daymark/database';
import {
  entriesOf,
  LedgerRepository,
  showEntry,
  showMemberAt,
  SlowPath,
  type Act,
  type LedgerEntry,
} from '@daymark/member';
import {
  andThen,
  settle,
  todayOf,
  type Day,
  type Entered,
  type EntryKind,
  type Member,
  type Outcome,
} from '@daymark/rules';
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
  constructor(
    private readonly slowPath: SlowPath,
    private readonly ledger: LedgerRepository,
  ) {}

  /** `request` tells one request from another. `rule` is given the member with the ended days settled. */
  async enterOnce(
    act: Act,
    idempotencyKey: string,
    request: [route: string, body: object],
    rule: (member: Member, today: Day) => Entered,
  ): Promise<EntryAnswer> {
    const { program, userId, rules, now } = act;
    const scope = isTokenName(act.by) ? TOKEN_SCOPE : BACKEND_SCOPE;
    const fingerprint = digest(JSON.stringify(request));

    const { outcome, change } = await this.slowPath.run(
      act,
      async ({ member }, sql): Promise<Outcome & { earlier?: LedgerEntry }> => {
        const today = todayOf(member, now, rules);
        const settled = settle(member, today, rules);
        const earlier = await this.findEarlier(sql, act, idempotencyKey);
        if (earlier?.fingerprint === fingerprint) return { member: settled.member, facts: [], earlier };
        if (earlier)
          throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was used for another request.');

        const { member: after, facts, entry } = andThen(settled, (current) => rule(current, today));
        const keyed = {
          type: 'entry',
          entry: { ...entry, key: entryKey(entry.kind, scope, idempotencyKey), fingerprint },
        } as const;
        return {
          member: after,
          facts: facts.map((fact) => (fact.type === 'entry' && fact.entry === entry ? keyed : fact)),
        };
      },
    );

    const entry = change ? entriesOf(change).find((made) => made.fingerprint === fingerprint) : outcome.earlier;
    if (!entry) throw new Error('A request was applied without its entry');
    return { entry: showEntry(program.key, userId, entry), member: showMemberAt(outcome.member, act) };
  }

  /** A token also finds its entries in the backend's scope, where ledgers from before the scopes have them. */
  private async findEarlier(sql: Sql, { program, userId, by }: Act, key: string): Promise<LedgerEntry | undefined> {
    const isToken = isTokenName(by);
    const scopes = isToken ? [TOKEN_SCOPE, BACKEND_SCOPE] : [BACKEND_SCOPE];
    const keys = scopes.flatMap((scope) => REQUESTED_KINDS.map((kind) => entryKey(kind, scope, key)));
    const entries = await this.ledger.withKeys(sql, program, userId, keys);
    return entries.find((entry) => !isToken || isTokenName(entry.by));
  }
}
