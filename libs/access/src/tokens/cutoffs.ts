import { createHmac } from 'node:crypto';
import { chunks, freshRuns, ignore, within } from '@daymark/common';
import { Database, DatabaseAway, Installation, LastKnown } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import { Programs } from '@daymark/program';
import { MINUTE_MS } from '@daymark/rules';
import { Task } from '@daymark/tasks';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { CutoffRepository } from './cutoff.repository';
import { MAX_TOKEN_SECONDS } from './token.schemas';

const CATCH_UP_TIMEOUT_MS = 1000;
const ROWS_PER_QUERY = 5000;
/** The life of a token, and time to spare for replicas whose clocks differ. */
const KEPT_MS = MAX_TOKEN_SECONDS * 1000 + 10 * MINUTE_MS;
/** The most that fits a plain number, which takes less memory than text. A collision costs a user a new token. */
const HASH_BYTES = 6;

interface ProgramCutoffs {
  /** By the user's hash, lowest number first. */
  readonly numbers: Map<number, number>;
  readThrough: number;
}

/**
 * An erasure gives the member a cutoff with a rising number, and a token carries the number that its member had when
 * it was minted. A token has ended once the member's number is higher, so no two clocks are compared. The cutoffs of
 * the last day are all in memory, so that a request needs no store.
 */
@Injectable()
export class Cutoffs implements OnModuleInit {
  private readonly refresh = freshRuns(() => this.readNew());
  private readonly byProgram = new Map<number, ProgramCutoffs>();

  constructor(
    private readonly database: Database,
    private readonly installation: Installation,
    private readonly programs: Programs,
    private readonly repository: CutoffRepository,
    private readonly lastKnown: LastKnown,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const erasures = changes.filter(({ isErasure }) => isErasure);
    return {
      store: async (sql) => {
        for (const { program, userId } of erasures)
          await this.repository.add(sql, program, this.hashOf(program.key, userId));
      },
      committed: erasures.length > 0 ? this.refresh : undefined,
    };
  }

  async onModuleInit(): Promise<void> {
    if (!this.lastKnown.isInUse) {
      await this.refresh();
      this.keepCopy();
      return;
    }
    // All is read again once MySQL is back.
    for (const [programKey, numbers] of this.lastKnown.recall('cutoffs') as [number, [number, number][]][])
      this.byProgram.set(programKey, { numbers: new Map(numbers), readThrough: -1 });
  }

  @Task('refresh-cutoffs', "Reads which members' tokens an erasure has ended", 400, 'main')
  poll(): Promise<void> {
    return this.refresh();
  }

  hashOf(programKey: number, userId: string): number {
    const hmac = createHmac('sha256', this.installation.secret).update(`token cutoff\n${programKey}\n${userId}`);
    return hmac.digest().readUIntBE(0, HASH_BYTES);
  }

  numberOf(programKey: number, userHash: number): number | undefined {
    return this.byProgram.get(programKey)?.numbers.get(userHash);
  }

  /** Also knows what another replica has just erased. While MySQL is away nobody is erased, so memory will do. */
  async latestNumberOf(programKey: number, userId: string): Promise<number | undefined> {
    await this.catchUp().catch(ignore);
    return this.numberOf(programKey, this.hashOf(programKey, userId));
  }

  /** Forgets the cutoffs whose tokens have all expired, on their program's clock. */
  @Task('purge-cutoffs', 'Forgets erasures whose tokens have all expired', MINUTE_MS, 'both')
  async purge(): Promise<void> {
    const programs = await this.programs.withKeys(this.byProgram.keys());
    for (const [programKey, { numbers }] of this.byProgram) {
      const program = programs.get(programKey);
      if (!program) continue;
      const keptFrom = program.now() - KEPT_MS;
      const expired: number[] = [];
      for (const [userHash, number] of numbers) {
        if (number >= keptFrom) break;
        numbers.delete(userHash);
        expired.push(number);
        this.keepCopy();
      }
      for (const part of chunks(expired, ROWS_PER_QUERY))
        await this.repository.removeThrough(programKey, Math.max(...part));
    }
  }

  private keepCopy(): void {
    this.lastKnown.keep('cutoffs', () => [...this.byProgram].map(([key, { numbers }]) => [key, [...numbers]]));
  }

  private async catchUp(): Promise<void> {
    this.database.failIfAway();
    await within(CATCH_UP_TIMEOUT_MS, this.refresh(), () => new DatabaseAway('no answer in time'));
  }

  private async readNew(): Promise<void> {
    const heads = await this.repository.heads();
    for (const programKey of this.byProgram.keys()) if (!heads.has(programKey)) this.byProgram.delete(programKey);
    for (const [programKey, head] of heads) {
      const known = this.byProgram.get(programKey) ?? { numbers: new Map<number, number>(), readThrough: -1 };
      this.byProgram.set(programKey, known);
      // MySQL has gone back in time.
      if (known.readThrough > head) known.readThrough = head;
      while (known.readThrough < head) {
        const cutoffs = await this.repository.after(programKey, known.readThrough, ROWS_PER_QUERY);
        for (const { userHash, number } of cutoffs) {
          // Deleting first moves a member who is erased again to the end.
          known.numbers.delete(userHash);
          known.numbers.set(userHash, number);
        }
        known.readThrough = cutoffs.at(-1)?.number ?? head;
        this.keepCopy();
      }
    }
  }
}
