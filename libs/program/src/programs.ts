import { CONFIG, freshRuns, type Config } from '@daymark/common';
import { LastKnown } from '@daymark/database';
import { Problem } from '@daymark/http';
import { Task } from '@daymark/tasks';
import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { briefly, MIRROR_PAUSE_MS, unlessRedisIsAway } from './mirror/mirror';
import { ProgramMirror } from './mirror/program-mirror';
import type { Program } from './program';
import { ProgramRepository, type StoredProgram } from './program.repository';
import { ProgramSettings } from './settings';

const FIRST_KEY = 1;

export function programNotFound(id: string): Problem {
  return new Problem(404, 'program_not_found', `There is no program "${id.slice(0, 40)}".`);
}

/** Every program, in memory, so that a check-in needs no MySQL. */
@Injectable()
export class Programs implements OnModuleInit {
  /** Reads what has changed in MySQL. Call it after a write, to see that write at once. */
  readonly refresh = freshRuns(() => this.reload());
  private byKey = new Map<number, Program>();
  private readonly stored = new WeakMap<Program, StoredProgram>();
  private byId = new Map<string, Program>();

  constructor(
    @Inject(CONFIG) private readonly config: Config,
    private readonly repository: ProgramRepository,
    private readonly lastKnown: LastKnown,
    private readonly mirror: ProgramMirror,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.lastKnown.isInUse) {
      this.adopt([], this.lastKnown.recall('programs') as StoredProgram[]);
      return;
    }
    const settings = ProgramSettings.parse({ timeZone: this.config.DAYMARK_TIME_ZONE });
    await this.repository.create('daily', settings, null, null, FIRST_KEY);
    await this.refresh();
    this.keepCopy();
  }

  @Task('refresh-programs', "Reads changes to the programs' settings", 400, 'both')
  poll(): Promise<void> {
    return this.refresh();
  }

  /** Afterwards, no program is missing or older because MySQL has gone back in time. It needs both stores. */
  @Task('mirror-programs', 'Keeps a copy of the programs in Redis, and restores what MySQL has lost', MIRROR_PAUSE_MS)
  async recover(): Promise<void> {
    await this.mirror.sync();
    await this.refresh();
  }

  /** Like `recover`, but MySQL alone will do while Redis is away. Returns every program by its key. */
  async reconcile(): Promise<ReadonlyMap<number, Program>> {
    await this.mirror.sync().catch(unlessRedisIsAway);
    return this.fresh();
  }

  all(): Program[] {
    return [...this.byKey.values()];
  }

  cached(id: string): Program | undefined {
    return this.byId.get(id);
  }

  async find(id: string): Promise<Program | undefined> {
    if (!this.byId.has(id)) await this.refresh();
    return this.byId.get(id);
  }

  async get(id: string): Promise<Program> {
    const program = await this.find(id);
    if (!program) throw programNotFound(id);
    return program;
  }

  /** Every program by its key, as MySQL has it now. */
  async fresh(): Promise<ReadonlyMap<number, Program>> {
    await this.refresh();
    return this.byKey;
  }

  /** Keys that the answer lacks belong to removed programs. */
  async withKeys(keys: Iterable<number>): Promise<ReadonlyMap<number, Program>> {
    if ([...keys].some((key) => !this.byKey.has(key))) await this.refresh();
    return this.byKey;
  }

  /** Like `withKeys`, for a caller who drops the data of a program that is missing. */
  async surelyWith(keys: readonly number[]): Promise<ReadonlyMap<number, Program>> {
    if (keys.some((key) => !this.byKey.has(key))) await this.recover();
    return this.byKey;
  }

  /** Like `surelyWith`, and each sandbox's clock has come as far as another thread or replica has seen it. */
  async asOf(seen: readonly { programKey: number; at: number }[]): Promise<ReadonlyMap<number, Program>> {
    const isBehind = ({ programKey, at }: (typeof seen)[number]): boolean => {
      const program = this.byKey.get(programKey);
      return !program || at > (program.clock ?? at);
    };
    if (seen.some(isBehind)) await this.recover();
    return this.byKey;
  }

  /** A member has this edition, and could do nothing under an older one. Returns every program by its key. */
  async reachEdition(key: number, edition: number): Promise<ReadonlyMap<number, Program>> {
    const isBehind = (): boolean => (this.byKey.get(key)?.rules.edition ?? Infinity) < edition;
    if (isBehind()) await this.recover();
    if (!isBehind()) return this.byKey;
    await this.repository.addEditions(key, edition);
    return this.fresh();
  }

  private async reload(): Promise<void> {
    const found = await this.repository.revisions();
    if (found.length === this.byKey.size && this.unchangedAmong(found).length === found.length) return;

    // Copies a change before it is used.
    await briefly(this.mirror.sync());
    let [current, changed] = await this.read();
    // Judged by what was read last, since MySQL can go back in time between any two queries.
    const inMysql = new Map([...current, ...changed].map(({ key, revision }) => [key, revision]));
    if (this.all().some(({ key, revision }) => revision > (inMysql.get(key) ?? 0))) {
      await this.mirror.sync().catch(unlessRedisIsAway);
      [current, changed] = await this.read();
    }
    this.adopt(current, changed);
    this.keepCopy();
  }

  private async read(): Promise<[current: Program[], changed: StoredProgram[]]> {
    const revisions = await this.repository.revisions();
    const current = this.unchangedAmong(revisions);
    const currentKeys = new Set(current.map(({ key }) => key));
    const changedKeys = revisions.map(({ key }) => key).filter((key) => !currentKeys.has(key));
    return [current, await this.repository.load(changedKeys)];
  }

  private unchangedAmong(revisions: readonly Pick<Program, 'key' | 'revision'>[]): Program[] {
    return revisions.flatMap(({ key, revision }) => {
      const program = this.byKey.get(key);
      return program?.revision === revision ? program : [];
    });
  }

  private keepCopy(): void {
    this.lastKnown.keep('programs', () => this.all().map((program) => this.stored.get(program)));
  }

  private adopt(current: readonly Program[], changed: readonly StoredProgram[]): void {
    const built = changed.map((stored) => {
      const program = this.repository.toProgram(stored);
      this.stored.set(program, stored);
      return program;
    });
    this.byKey = new Map([...current, ...built].map((program) => [program.key, program]));
    this.byId = new Map(this.all().map((program) => [program.id, program]));
  }
}
