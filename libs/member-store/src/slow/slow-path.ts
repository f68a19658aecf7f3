import { Gatherer, SharedRuns, Turns, Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { contextFor, type Program } from '@daymark/program';
import { unchanged, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Alongside, Decided, Step, Verdict } from '../step';
import { LOCK_WAIT_MS, MemberLocks } from './member-locks';
import { MemberTransaction } from './member-transaction';
import { StepDecider, type StepResult } from './step-decider';

/** A member's check-ins wait for the transaction, which takes some tens of milliseconds at this size. */
const GROUP = { perRun: 200, waiting: 10_000, lingerMs: 15 };

/** Changes that MySQL decides. The requests that wait share one transaction. */
@Injectable()
export class SlowPath {
  private readonly refreshes = new SharedRuns<string, unknown>();
  private readonly turns = new Turns();
  private readonly groups = new Gatherer<number, Step<Verdict>, StepResult<Verdict> | undefined>(
    (steps) => this.runGroup(steps),
    GROUP,
  );

  constructor(
    private readonly database: Database,
    private readonly locks: MemberLocks,
    private readonly transaction: MemberTransaction,
    private readonly decider: StepDecider,
  ) {}

  async run<T extends Verdict>(step: Step<T>): Promise<Decided<T>> {
    const { program, userId, isInBatch } = step.context;
    this.database.failIfAway();
    const deadline = performance.now() + LOCK_WAIT_MS;
    return this.turns.take(`${program.key}:${userId}`, async () => {
      if (performance.now() > deadline) throw new Unavailable('Other changes to this member are still in progress.');
      const result = await this.groups.add(program.key, step, isInBatch);
      return result ? decisionIn(result as StepResult<T>) : this.runAlone(step);
    });
  }

  runTogether<T extends Verdict>(steps: readonly [Step<T>, ...Step<T>[]]): Promise<Decided<T>[]> {
    this.database.failIfAway();
    const userIds = steps.map(({ context }) => context.userId);
    return this.locks.hold(steps[0].context.program, userIds, () => this.runMany(steps, undefined, true));
  }

  /** Each step is for another member. One that is refused holds up no other, and is thrown once they are stored. */
  async runMany<T extends Verdict>(
    steps: readonly Step<T>[],
    alongside?: Alongside<T>,
    isAllOrNone = false,
  ): Promise<Decided<T>[]> {
    const program = steps[0]?.context.program;
    if (!program) return [];
    const stepOf = byUser(steps);
    const results = await this.transaction.run(
      program,
      [...stepOf.keys()],
      (sql, held) =>
        isAllOrNone && held.length < steps.length
          ? Promise.resolve([])
          : this.decider.decide(sql, program, held, stepOf, alongside),
      announce,
    );
    return results.map(decisionIn);
  }

  /** Makes the two stores agree about a member, and clears a fence that its owner abandoned. */
  async refresh(program: Program, userId: UserId): Promise<void> {
    await this.refreshes.run(`${program.key}:${userId}`, () =>
      this.run({ context: contextFor(program, userId), rule: ({ member }) => unchanged(member) }),
    );
  }

  /** Gives no result for a member who is busy, nor for any if one's data makes the transaction fail. They go alone. */
  private async runGroup(
    steps: readonly [Step<Verdict>, ...Step<Verdict>[]],
  ): Promise<(StepResult<Verdict> | undefined)[]> {
    const program = steps.map(({ context }) => context.program).reduce((a, b) => (b.revision > a.revision ? b : a));
    const stepOf = byUser(steps);
    try {
      const results = await this.locks.holdFree(program, [...stepOf.keys()], (free) =>
        this.transaction.runOnFree(program, free, (sql, held) => this.decider.decide(sql, program, held, stepOf)),
      );
      await announce([...results.values()]);
      return steps.map(({ context }) => results.get(context.userId));
    } catch (error) {
      if (error instanceof Unavailable || steps.length === 1) throw error;
      return [];
    }
  }

  private runAlone<T extends Verdict>(step: Step<T>): Promise<Decided<T>> {
    const { program, userId } = step.context;
    return this.locks.hold(program, [userId], async () => {
      await this.transaction.awaitRow(program, userId);
      return (await this.runMany([step]))[0] as Decided<T>;
    });
  }
}

function byUser<T extends Verdict>(steps: readonly Step<T>[]): Map<UserId, Step<T>> {
  return new Map(steps.map((step) => [step.context.userId, step]));
}

async function announce(results: readonly StepResult<Verdict>[]): Promise<void> {
  for (const announcement of new Set(results.map((result) => result.announcement))) await announcement.committed();
}

function decisionIn<T>({ decided }: StepResult<T>): Decided<T> {
  if ('error' in decided) throw decided.error;
  return decided;
}
