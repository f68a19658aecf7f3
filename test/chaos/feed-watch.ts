import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { until } from '../support/api';
import type { Clients } from './clients';
import type { Errands } from './errands';
import type { Entry, History } from './history';
import { guestOf } from './scenario';

const POLL_MS = 1000;
const PAGE = 1000;
/** The feed keeps seven of the sandbox's days, and a frozen replica's clock can be behind. */
const SAFE_DAYS = 5;

/** Writes down from the feed the entries that leave the ledgers: the guests', and those that MySQL is about to lose. */
export class FeedWatch {
  private cursor = '';
  /** No guest has an entry from before this day that is still to be read. */
  private unreadFrom = 0;
  private isStopped = false;
  private isAtRisk = false;
  private readonly inTurn = pLimit(1);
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

  async noteEntriesOf<T>(stretch: () => Promise<T>) {
    await this.readToEnd();
    this.isAtRisk = true;
    const result = await stretch();
    await this.readToEnd();
    this.isAtRisk = false;
    return result;
  }

  readToEnd() {
    return until(async () => expect(await this.inTurn(() => this.catchUp())).toBe(true));
  }

  /** False if a page could not be read. */
  private async catchUp() {
    const { clients, history } = this;
    const unreadFrom = Math.min(clients.latestDay, ...this.errands.guestsSince.values());
    for (;;) {
      const path = `${this.programPath}/events?limit=${PAGE}${this.cursor}`;
      const answer = await clients.inAnyOrder()[0].send('GET', path);
      if (answer?.status !== 200) return false;
      for (const { type, userId, data } of answer.body.items) {
        if (type !== 'ledger.entry' && type !== 'reward.paid') continue;
        if (userId.startsWith(guestOf(''))) note(history.told, userId, data);
        if (this.isAtRisk) note(history.atRisk, userId, data);
      }
      this.cursor = `&cursor=${answer.body.next}`;
      if (answer.body.items.length < PAGE) break;
    }
    this.unreadFrom = unreadFrom;
    return true;
  }

  private async follow() {
    while (!this.isStopped) await this.inTurn(() => this.catchUp()).then(() => sleep(POLL_MS));
  }
}

/** An event that MySQL has lost can come again. */
function note(entries: Map<string, Entry[]>, userId: string, entry: Entry) {
  const earlier = entries.get(userId) ?? [];
  if (!earlier.some(({ id }) => id === entry.id)) entries.set(userId, [...earlier, entry]);
}
