import { hash } from 'node:crypto';
import { Problem } from '@daymark/common';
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
    const keyFor = (kind: EntryKind): string => `${kind}:${digest(idempotencyKey)}`;
    const fingerprint = digest(JSON.stringify(request));

    const { outcome, change } = await this.slowPath.run(
      act,
      async ({ member }, sql): Promise<Outcome & { earlier?: LedgerEntry }> => {
        const today = todayOf(member, now, rules);
        const settled = settle(member, today, rules);
        const [earlier] = await this.ledger.withKeys(sql, program, userId, REQUESTED_KINDS.map(keyFor));
        if (earlier?.fingerprint === fingerprint) return { member: settled.member, facts: [], earlier };
        if (earlier)
          throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was used for another request.');

        const { member: after, facts, entry } = andThen(settled, (current) => rule(current, today));
        const keyed = { type: 'entry', entry: { ...entry, key: keyFor(entry.kind), fingerprint } } as const;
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
}
