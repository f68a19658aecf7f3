import { SharedRuns } from '@daymark/common';
import { contextFor, type Program } from '@daymark/program';
import { unchanged, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { Alongside, Decided, Step, Verdict } from '../step';
import { MemberTransaction } from './member-transaction';
import { StepDecider } from './step-decider';

/** Changes that MySQL decides, on the members' whole histories. */
@Injectable()
export class SlowPath {
  private readonly refreshes = new SharedRuns<string, unknown>();

  constructor(
    private readonly transaction: MemberTransaction,
    private readonly decider: StepDecider,
  ) {}

  async run<T extends Verdict>(step: Step<T>): Promise<Decided<T>> {
    const [decided] = await this.transaction.inTurnFor(step.context, () => this.runMany([step]));
    return decided as Decided<T>;
  }

  /** Takes the members' turns in one order, so that two callers never wait for each other. */
  runTogether<T extends Verdict>(steps: readonly Step<T>[]): Promise<Decided<T>[]> {
    return steps
      .toSorted((a, b) => (a.context.userId < b.context.userId ? -1 : 1))
      .reduce(
        (work, { context }) =>
          () =>
            this.transaction.inTurnFor(context, work),
        (): Promise<Decided<T>[]> => this.runMany(steps, undefined, true),
      )();
  }

  /** Each step is for another member. One that is refused holds up no other, and is thrown once they are stored. */
  async runMany<T extends Verdict>(
    steps: readonly Step<T>[],
    alongside?: Alongside<T>,
    isAllOrNone = false,
  ): Promise<Decided<T>[]> {
    const program = steps[0]?.context.program;
    if (!program) return [];
    const stepOf = new Map(steps.map((step) => [step.context.userId, step]));
    const results = await this.transaction.run(program, [...stepOf.keys()], (sql, held) =>
      isAllOrNone && held.length < steps.length
        ? Promise.resolve([])
        : this.decider.decide(sql, program, held, stepOf, alongside),
    );
    for (const announcement of new Set(results.map((result) => result.announcement))) await announcement.committed();
    return results.map(({ decided }) => {
      if ('error' in decided) throw decided.error;
      return decided;
    });
  }

  /** Makes the two stores agree about a member, and clears a fence that its owner abandoned. */
  async refresh(program: Program, userId: UserId): Promise<void> {
    await this.refreshes.run(`${program.key}:${userId}`, () =>
      this.run({ context: contextFor(program, userId), rule: ({ member }) => unchanged(member) }),
    );
  }
}
