import { AuditLog } from '@daymark/audit';
import type { Sql } from '@daymark/database';
import { ItemCountRepository, type Program } from '@daymark/program';
import { amend, needsRecount, NeedsStock, type Member, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { isWorthStoring, type Change } from '../change';
import { NO_RECORD } from '../codec/record';
import { toRecord } from '../codec/to-record';
import { HistoryRepository, type History } from '../mysql/history.repository';
import type { MemberRow } from '../mysql/member.repository';
import { StateLoader } from '../mysql/state-loader';
import { TombstoneRepository } from '../mysql/tombstone.repository';
import type { Delivery } from '../outbox/outbox';
import { ReceiptWriter } from '../recovery/receipt-writer';
import type { Alongside, Decided, MemberState, Step, Verdict } from '../step';
import { Subscribers } from '../subscribers';
import { HistoryLoader, type Loaded } from './history-loader';
import type { Conclusion, Held } from './member-transaction';

export interface StepResult<T> {
  readonly decided: Decided<T> | { readonly error: unknown };
  readonly announcement: Delivery;
}

type Turn<T extends Verdict> = Step<T> & Pick<Loaded, 'isWhole' | 'trial'>;

/** What happens inside the transaction: loads the members, applies each one's rule, and stores all the results. */
@Injectable()
export class StepDecider {
  constructor(
    private readonly loader: HistoryLoader,
    private readonly histories: HistoryRepository,
    private readonly tombstones: TombstoneRepository,
    private readonly states: StateLoader,
    private readonly subscribers: Subscribers,
    private readonly audit: AuditLog,
    private readonly items: ItemCountRepository,
    private readonly receipts: ReceiptWriter,
  ) {}

  async decide<T extends Verdict>(
    sql: Sql,
    program: Program,
    held: readonly Held[],
    stepOf: ReadonlyMap<UserId, Step<T>>,
    alongside?: Alongside<T>,
  ): Promise<Conclusion<StepResult<T>>[]> {
    const receiptsFor = await this.receipts.prepare(sql, program, held);
    const histories = await this.loader.load(sql, program, held, stepOf);
    const stepFor = ({ userId }: MemberRow): Step<T> => stepOf.get(userId) as Step<T>;
    const wanted = histories.map((row) => ({ row, ...stepFor(row).needs }));
    const states = await this.states.load(sql, program, wanted);
    const results = await this.attemptAll(
      sql,
      program,
      histories.map((history) => ({ isWhole: history.isWhole, trial: history.trial, ...stepFor(history) })),
      states,
    );
    const turns = histories.map((history, index) => ({ history, decided: results[index] as StepResult<T>['decided'] }));

    const done = turns.flatMap(({ history, decided }) => ('error' in decided ? [] : { history, ...decided }));
    const changed = done.flatMap(({ history, change }) => (change ? { history, change } : []));
    const changes = await this.withErasedEntries(sql, program, changed);
    await this.histories.save(sql, program, changed);
    const buriedAt = Date.now();
    for (const { history, outcome } of done) {
      const { heir, buries } = outcome;
      if (buries === 'member' && heir === undefined) await this.receipts.forget(sql, program, history.userId);
      if (heir !== undefined) await this.tombstones.bequeath(sql, program, history.userId, heir, buriedAt);
      else if (buries !== undefined) await this.tombstones.add(sql, program, history.userId, buries, buriedAt);
    }
    await this.putOnRecord(
      sql,
      done.map(({ history, outcome, change }) => ({ outcome, change, ...stepFor(history) })),
    );
    await alongside?.(
      sql,
      done.map(({ outcome }) => outcome),
    );
    const announcement = this.subscribers.announce(changes);
    await announcement.store(sql);

    // A refusal too ends with the record written back.
    return turns.map(({ history: { userId, member, version, isWhole }, decided }) => {
      const asItWas = (): Omit<Conclusion<T>, 'result'> => ({
        before: member,
        after: member,
        record: toRecord(program, member, version, isWhole),
      });
      const { before, after, record } = ('change' in decided && decided.change) || asItWas();
      const receipts = receiptsFor(userId, 'change' in decided ? decided : null, buriedAt);
      return { before, after, record, receipts, result: { decided, announcement } };
    });
  }

  /** The stock is locked only once a rule asks for it, and is then handed on from each member to the next. */
  private async attemptAll<T extends Verdict>(
    sql: Sql,
    program: Program,
    steps: readonly Turn<T>[],
    loaded: readonly MemberState[],
  ): Promise<StepResult<T>['decided'][]> {
    let [states, stockLeft]: [readonly MemberState[], Member['stockLeft']] = [loaded, null];
    const lend = (left: Member['stockLeft']): void => {
      if (left === null || left === stockLeft) return;
      stockLeft = left;
      states = loaded.map((state) => ({ ...state, member: amend(state.member, { stockLeft: left }) }));
    };
    // Such a member may also be settled after the rule has run.
    const isBehind = ({ member }: MemberState): boolean => needsRecount(member, program.rules);
    if (program.rules.stock.size > 0 && loaded.some(isBehind)) lend(await this.items.lockStock(sql, program));

    const results: StepResult<T>['decided'][] = [];
    for (const [index, step] of steps.entries()) {
      let decided = attempt(step, states[index] as MemberState, states);
      if ('error' in decided && decided.error instanceof NeedsStock) {
        lend(await this.items.lockStock(sql, step.context.program));
        decided = attempt(step, states[index] as MemberState, states);
      }
      if ('change' in decided) lend(decided.change?.after.stockLeft ?? null);
      results.push(decided);
    }
    return results;
  }

  private async withErasedEntries(
    sql: Sql,
    program: Program,
    changed: readonly { history: History; change: Change }[],
  ): Promise<Change[]> {
    const erased = changed.filter(({ change }) => change.isErasure);
    const states = await this.states.load(
      sql,
      program,
      erased.map(({ history }) => ({ row: history, entries: 'all' })),
    );
    const ledgers = new Map(states.map(({ userId, entries }) => [userId, entries]));
    return changed.map(({ change }) =>
      change.isErasure ? { ...change, erasedEntries: ledgers.get(change.userId) } : change,
    );
  }

  /** Erasures come first, so that a merge's record can name the member whom it has emptied. */
  private async putOnRecord(sql: Sql, steps: readonly (Step<Verdict> & Decided<Verdict>)[]): Promise<void> {
    for (const { change } of steps) if (change?.isErasure) await this.audit.forget(sql, change);
    for (const { context, outcome, change } of steps) {
      const { deed, by, program } = context;
      if (!deed) continue;
      const isDone = outcome.facts.length > 0 || outcome.isNews === true || outcome.isDisclosure === true;
      if (change?.isErasure) await this.audit.record(sql, { by, program, action: deed.action });
      else if (isDone) await this.audit.recordAbout(sql, context, deed);
    }
  }
}

function attempt<T extends Verdict>(
  { context, needs, rule, isWhole, trial }: Turn<T>,
  state: MemberState,
  all: readonly MemberState[],
): StepResult<T>['decided'] {
  const { program, userId, now: at, by } = context;
  try {
    const isAsTried = trial !== undefined && state.entries.length === 0 && !needs?.tombstones;
    const outcome = isAsTried ? (trial as T) : rule(state, all);
    const { member: after, facts } = outcome;
    const step = { program, userId, at, by, before: state.member, after, facts };
    if (outcome.buries === 'member')
      return { outcome, change: { ...step, version: 0, record: NO_RECORD, isErasure: true } };
    if (!isWorthStoring(state.member, outcome)) return { outcome, change: null };
    const version = state.version + 1;
    return { outcome, change: { version, record: toRecord(program, after, version, isWhole), ...step } };
  } catch (error) {
    return { error };
  }
}
