import { setTimeout as sleep } from 'node:timers/promises';
import type { Clients } from './clients';
import type { Errands } from './errands';
import type { History } from './history';
import { guestOf } from './scenario';

const POLL_MS = 1000;
const PAGE = 1000;
/** The feed keeps seven of the sandbox's days, and a frozen replica's clock can be behind. */
const SAFE_DAYS = 5;

/** Writes down the guests' entries from the feed, since a merge empties their ledgers. */
export class FeedWatch {
  private cursor = '';
  /** No guest has an entry from before this day that is still to be read. */
  private unreadFrom = 0;
  private isStopped = false;
  private readonly following: Promise<void>;

  constructor(
    private readonly clients: Clients,
    private readonly programPath: string,
    private readonly history: History,
    private readonly errands: Errands,
  ) {
    this.following = this.follow();
  }

  /** On a later day, the feed would drop entries that are still needed. */
  get lastSafeDay() {
    return this.unreadFrom + SAFE_DAYS;
  }

  async stop() {
    this.isStopped = true;
    await this.following;
  }

  /** False if a page could not be read. */
  async catchUp() {
    const { clients, history } = this;
    const unreadFrom = Math.min(clients.latestDay, ...this.errands.guestsSince.values());
    for (;;) {
      const path = `${this.programPath}/events?limit=${PAGE}${this.cursor}`;
      const answer = await clients.inAnyOrder()[0].send('GET', path);
      if (answer?.status !== 200) return false;
      for (const { type, userId, data } of answer.body.items) {
        if (!userId.startsWith(guestOf('')) || (type !== 'ledger.entry' && type !== 'reward.paid')) continue;
        history.told.set(userId, [...(history.told.get(userId) ?? []), data]);
      }
      this.cursor = `&cursor=${answer.body.next}`;
      if (answer.body.items.length < PAGE) break;
    }
    this.unreadFrom = unreadFrom;
    return true;
  }

  private async follow() {
    while (!this.isStopped) await this.catchUp().then(() => sleep(POLL_MS));
  }
}
