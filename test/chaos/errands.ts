import { setTimeout as sleep } from 'node:timers/promises';
import type { Clients } from './clients';
import type { Dice } from './dice';
import type { Entry, History } from './history';
import { dateOf, guestOf, SETTINGS } from './scenario';

/** A quarter of the purchases are theirs, so that these meet each other and run into an empty balance. */
const BUSY_MEMBERS = 10;
/** Refunds go to the latest entries, so that these get several. */
const RECENT_ENTRIES = 8;

/** What members and staff do beside the daily check-in. */
export class Errands {
  /** The guests who are about to be merged, each with the day on which they came. */
  readonly guestsSince = new Map<string, number>();
  private readonly refundable: { userId: string; entry: Entry }[] = [];
  private readonly withoutGuest: string[];
  private readonly neverBlocked: string[];

  constructor(
    private readonly clients: Clients,
    private readonly history: History,
    private readonly userIds: readonly string[],
    private readonly dice: Dice,
  ) {
    this.withoutGuest = dice.shuffled(userIds);
    this.neverBlocked = dice.shuffled(userIds);
  }

  any(today: number) {
    const share = this.dice.between(1, 100);
    if (share <= 6 && this.neverBlocked.length > 0) return this.block(this.neverBlocked.pop());
    if (share <= 22 && this.withoutGuest.length > 0) return this.signIn(this.withoutGuest.pop());
    if (share <= 40 && this.refundable.length > 0) return this.refundTwice();
    return this.purchase(today);
  }

  private async purchase(today: number) {
    const { dice } = this;
    const userId = this.userIds[dice.between(0, (dice.chance(25) ? BUSY_MEMBERS : this.userIds.length) - 1)];
    const wishes = [
      { kind: 'grant', points: dice.between(1, 30) },
      { kind: 'spend', points: -dice.between(1, 15) },
      { kind: 'spend', points: -dice.between(10, 60) },
      { kind: 'freeze', points: -SETTINGS.freezes.price },
      { kind: 'make_up', points: -SETTINGS.makeUp.price, date: dateOf(Math.max(0, today - dice.between(1, 4))) },
    ] as const;
    const entry = await this.clients.purchase(userId, wishes[dice.between(0, wishes.length - 1)]);
    if (entry?.kind === 'grant' || entry?.kind === 'spend') this.refundable.push({ userId, entry });
  }

  /** One on each replica at once, under two keys. About half of the pairs ask for more than the original. */
  private refundTwice() {
    const { dice, refundable } = this;
    const { userId, entry } = dice.shuffled(refundable.slice(-RECENT_ENTRIES))[0];
    const kind = entry.kind === 'spend' ? 'refund' : 'revoke';
    const part = () => -Math.sign(entry.points) * dice.between(1, Math.abs(entry.points));
    return Promise.all(
      [0, 1].map((turn) => this.clients.purchase(userId, { kind, points: part(), of: entry.id }, { turn })),
    );
  }

  /**
   * The merge follows the guest's last check-in at once, so that it often overtakes a journal. Two days reach no
   * bonus, so each bonus of the two is in the account's ledger.
   */
  private async signIn(userId: string) {
    const { clients, dice } = this;
    const guest = guestOf(userId);
    this.history.members.set(guest, { checkIns: [], purchases: [] });
    this.guestsSince.set(guest, clients.latestDay);
    if (dice.chance(50)) await clients.purchase(guest, { kind: 'grant', points: dice.between(1, 30) });
    if (dice.chance(50)) await clients.checkInOnce(guest).then(() => sleep(dice.between(0, 1500)));
    await clients.checkInOnce(guest);
    await clients.purchase(userId, { kind: 'merge', user: guest }, { insists: dice.chance(80) });
    this.guestsSince.delete(guest);
  }

  private block(userId: string) {
    const { clients, dice } = this;
    return clients.block(userId, async () => {
      await sleep(dice.between(0, 1000));
      await Promise.all([clients.checkIn([userId]), clients.purchase(userId, { kind: 'spend', points: -1 })]);
    });
  }
}
