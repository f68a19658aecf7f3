import { setTimeout as sleep } from 'node:timers/promises';
import type { Clients } from './clients';
import type { Dice } from './dice';
import type { Errands } from './errands';
import type { FeedWatch } from './feed-watch';

const TICK_MS = 20;
const EASED_PERCENT = 20;
const CLOCK_RETRY_MS = 100;
const ERRAND_PERCENT = 5;
const MIN_OPEN_ERRANDS = 8;
const DAYS_PER_EXCUSE = 11;

/**
 * Starts requests at a steady rate. Most members come once a day, so that a later check-in rarely hides a lost one.
 * When all have come, the next day begins.
 */
export class Traffic {
  private day = 0;
  private isEased = false;
  private openErrands = 0;
  /** Each takes MySQL transactions, which would pile up on a machine that is short of CPU. */
  private readonly maxOpenErrands: number;
  private waiting: string[];
  private isStopped = false;
  private isMovingOn = false;
  private failure: unknown;
  private readonly tasks = new Set<Promise<unknown>>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly clients: Clients,
    private readonly errands: Errands,
    private readonly feed: FeedWatch,
    private readonly userIds: readonly string[],
    perSecond: number,
    private readonly dice: Dice,
  ) {
    this.maxOpenErrands = Math.max(MIN_OPEN_ERRANDS, perSecond / 10);
    this.waiting = this.visitors();
    this.timer = setInterval(() => {
      const perTick = this.isEased ? Number(dice.chance(EASED_PERCENT)) : (perSecond * TICK_MS) / 1000;
      for (let count = 0; count < perTick && clients.available().length > 0; count++) this.track(this.next());
    }, TICK_MS);
  }

  /** Sends only a trickle of check-ins, all on one day, until `wait` ends, so that a machine that is short of CPU can catch up. */
  async easeDuring(wait: Promise<unknown>) {
    this.isEased = true;
    await wait.finally(() => (this.isEased = false));
  }

  /** Resolves once every request has ended. */
  async stop() {
    this.isStopped = true;
    clearInterval(this.timer);
    while (this.tasks.size > 0) await Promise.all(this.tasks);
    if (this.failure) throw this.failure;
  }

  private next() {
    const { dice, clients } = this;
    if (!this.isEased && dice.chance(ERRAND_PERCENT) && this.openErrands < this.maxOpenErrands) {
      this.openErrands++;
      return this.errands.any(this.day).finally(() => this.openErrands--);
    }
    if (this.waiting.length > 0)
      return clients.checkIn(this.waiting.splice(0, dice.chance(1) ? dice.between(2, 40) : 1));
    if (!this.isMovingOn && !this.isEased && this.day < this.feed.lastSafeDay) return this.moveOn();
    // The clock needs MySQL. Until it has moved, the members who stayed away come too.
    return clients.checkIn([this.userIds[dice.between(0, this.userIds.length - 1)]]);
  }

  private async moveOn() {
    this.isMovingOn = true;
    while (this.isMovingOn && !this.isStopped) {
      try {
        await this.clients.moveClockTo(this.day + 1);
        this.day++;
        if (this.day % DAYS_PER_EXCUSE === 6) this.track(this.clients.excuseEveryone(this.day - 2));
        this.waiting = this.visitors();
        this.isMovingOn = false;
      } catch {
        await sleep(CLOCK_RETRY_MS);
      }
    }
  }

  /** A third of the members never stay away, and so reach the long milestones. */
  private visitors() {
    return this.dice.shuffled(this.userIds.filter((_, index) => index % 3 === 0 || this.dice.chance(80)));
  }

  private track(work: Promise<unknown>) {
    const task = work.catch((error) => (this.failure ??= error)).finally(() => this.tasks.delete(task));
    this.tasks.add(task);
  }
}
