import { setTimeout as sleep } from 'node:timers/promises';
import type { Clients } from './clients';
import type { Dice } from './dice';
import { dateOf, SETTINGS } from './scenario';

const TICK_MS = 20;
const EASED_PER_TICK = 1;
const CLOCK_RETRY_MS = 100;
/** A quarter of the purchases are theirs, so that these meet each other and run into an empty balance. */
const BUSY_MEMBERS = 10;

/**
 * Starts requests at a steady rate. Most members come once a day, so that a later check-in rarely hides a lost one.
 * When all have come, the next day begins.
 */
export class Traffic {
  private day = 0;
  private isEased = false;
  private waiting: string[];
  private isStopped = false;
  private isMovingOn = false;
  private failure: unknown;
  private readonly tasks = new Set<Promise<unknown>>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly clients: Clients,
    private readonly userIds: readonly string[],
    perSecond: number,
    private readonly dice: Dice,
  ) {
    this.waiting = this.visitors();
    this.timer = setInterval(() => {
      const perTick = this.isEased ? EASED_PER_TICK : (perSecond * TICK_MS) / 1000;
      for (let count = 0; count < perTick && clients.available().length > 0; count++) this.track(this.next());
    }, TICK_MS);
  }

  /** Sends only a trickle until `wait` ends, so that a machine that is short of CPU can catch up. */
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
    if (dice.chance(3)) return this.purchase();
    if (this.waiting.length > 0)
      return clients.checkIn(this.waiting.splice(0, dice.chance(1) ? dice.between(2, 40) : 1));
    if (!this.isMovingOn) return this.moveOn();
    // The clock needs MySQL. Until it has moved, the members who stayed away come too.
    return clients.checkIn([this.userIds[dice.between(0, this.userIds.length - 1)]]);
  }

  private purchase() {
    const { dice } = this;
    const userId = this.userIds[dice.between(0, (dice.chance(25) ? BUSY_MEMBERS : this.userIds.length) - 1)];
    const wishes = [
      { kind: 'grant', points: dice.between(1, 30) },
      { kind: 'spend', points: -dice.between(1, 15) },
      { kind: 'spend', points: -dice.between(10, 60) },
      { kind: 'freeze', points: -SETTINGS.freezes.price },
      { kind: 'make_up', points: -SETTINGS.makeUp.price, date: dateOf(Math.max(0, this.day - dice.between(1, 4))) },
    ] as const;
    return this.clients.purchase(userId, wishes[dice.between(0, wishes.length - 1)]);
  }

  private async moveOn() {
    this.isMovingOn = true;
    while (this.isMovingOn && !this.isStopped) {
      try {
        await this.clients.moveClockTo(this.day + 1);
        this.day++;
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
