import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice';
import type { History, Purchase } from './history';
import type { JournalWatch } from './journal-watch';
import type { Replica } from './replica';
import { dayOf, noonOf } from './scenario';

const MAX_TRIES = 4;
/** A replica with this many unanswered requests is given no more, as by a load balancer. */
const MAX_IN_FLIGHT = 100;
const ROUTES = { grant: 'points', spend: 'points', freeze: 'freezes', make_up: 'make-ups' };
const REFUSALS = ['insufficient_points', 'freeze_limit', 'day_not_missed', 'make_up_limit', 'too_late'];
const CHECK_IN_STATUS = { checked_in: 201, already_checked_in: 200, queued: 202 };

/** Sends requests as apps do, retries included, and writes down every answer. */
export class Clients {
  /** The latest day that the sandbox was asked to move to. */
  latestDay = 0;
  acknowledged = 0;
  readonly statuses: Record<string, number> = {};
  /** The latest day that each replica is known to have reached. */
  private readonly reached = new Map<Replica, number>();

  constructor(
    private readonly replicas: readonly Replica[],
    private readonly programPath: string,
    private readonly history: History,
    private readonly journals: JournalWatch,
    private readonly dice: Dice,
  ) {}

  available() {
    return this.replicas.filter(({ isUp, inFlight }) => isUp && inFlight < MAX_IN_FLIGHT);
  }

  /** Resolves once one replica has moved. The other follows a little later, as with real clocks. */
  async moveClockTo(day: number) {
    this.latestDay = day;
    const move = async (replica: Replica) => {
      const answer = await replica.send('PUT', `${this.programPath}/clock`, { now: noonOf(day) });
      if (answer?.status === 500) this.reject('moving the clock', answer);
      if (answer?.status !== 200) throw new Error('The clock has not moved');
      this.reached.set(replica, Math.max(day, this.reached.get(replica) ?? 0));
    };
    await Promise.any(this.replicas.map(move));
  }

  /** One user goes by their own route, and several go as a batch. */
  checkIn(userIds: string[]) {
    return this.withRetries(async (replicas) => {
      const outcomes = await Promise.all(replicas.map((replica) => this.sendCheckIn(replica, userIds)));
      return outcomes.some(Boolean);
    });
  }

  purchase(userId: string, wish: Pick<Purchase, 'kind' | 'points' | 'date'>) {
    const { purchases } = this.history.members.get(userId);
    const purchase: Purchase = { ...wish, key: `key-${purchases.length}`, entries: [], isRefused: false };
    purchases.push(purchase);
    return this.withRetries(async (replicas) => {
      const statuses = await Promise.all(replicas.map((replica) => this.sendPurchase(replica, userId, purchase)));
      purchase.isRefused = statuses.every((status) => status === 'refused');
      return !statuses.includes('unknown');
    });
  }

  /** Some successes are repeated, some failures are not, and some tries go to both replicas at once. */
  private async withRetries(attempt: (replicas: Replica[]) => Promise<boolean>) {
    for (let tries = 1; ; tries++) {
      const available = this.available();
      const replicas = this.dice.shuffled(available.length > 0 ? available : this.replicas);
      const isAnswered = await attempt(replicas.slice(0, this.dice.chance(5) ? 2 : 1));
      if (tries === MAX_TRIES || !this.dice.chance(isAnswered ? 12 : 70)) return;
      await sleep(this.dice.between(0, 300));
    }
  }

  private async sendCheckIn(replica: Replica, userIds: string[]) {
    const sending = {
      sentAt: performance.now(),
      storedBefore: this.journals.storedBefore,
      firstDay: this.reached.get(replica) ?? 0,
    };
    const isBatch = userIds.length > 1;
    const answer = isBatch
      ? await this.post(replica, '/check-ins', { items: userIds.map((userId) => ({ userId })) })
      : await this.post(replica, `/users/${userIds[0]}/check-ins`, {});
    const isAcknowledged = answer?.status === (isBatch ? 200 : CHECK_IN_STATUS[answer?.body.status]) && answer !== null;
    if (answer && !isAcknowledged && answer.status !== 503) this.reject(`a check-in of ${userIds[0]}`, answer);

    const timing = { ...sending, answeredAt: performance.now(), lastDay: this.latestDay };
    for (const [index, userId] of userIds.entries()) {
      const item = isAcknowledged && (isBatch ? answer.body.items[index] : answer.body);
      const outcome = item ? this.readItem(userId, item) : { status: answer ? 'unavailable' : 'unanswered' };
      this.history.members.get(userId).checkIns.push({ ...timing, ...outcome });
    }
    return isAcknowledged;
  }

  private readItem(userId: string, item) {
    const { status, day, at, reward, member } = item;
    const isWrong = member
      ? member.userId !== userId || member.points < 0
      : status === 'refused' && item.code !== 'unavailable';
    if (isWrong) this.reject(`a check-in of ${userId}`, item);
    if (status === 'refused') return { status: 'unavailable' };
    const daily = reward?.parts?.find(({ kind }) => kind === 'daily').points;
    return { status, day: dayOf(day ?? at), daily, totalDays: member?.totalDays };
  }

  private async sendPurchase(replica: Replica, userId: string, { kind, key, points, date, entries }: Purchase) {
    const body = { points: { amount: points, reason: key }, freezes: {}, 'make-ups': { day: date } }[ROUTES[kind]];
    const wasAcknowledged = entries.length > 0;
    const answer = await this.post(replica, `/users/${userId}/${ROUTES[kind]}`, body, { 'idempotency-key': key });
    if (answer === null || answer.status === 503) return 'unknown';
    if (answer.status === 201) entries.push(answer.body.entry);
    const isRight =
      answer.status === 201 ? answer.body.member.points >= 0 : REFUSALS.includes(answer.body.code) && !wasAcknowledged;
    if (!isRight) this.reject(`${kind} ${key} of ${userId}`, answer);
    return answer.status === 201 ? 'made' : 'refused';
  }

  private async post(replica: Replica, path: string, body: object, headers = {}) {
    const answer = await replica.send('POST', this.programPath + path, body, headers);
    const status = answer?.status ?? 'unanswered';
    this.statuses[status] = (this.statuses[status] ?? 0) + 1;
    if (answer && answer.status < 300) this.acknowledged++;
    return answer;
  }

  private reject(request: string, answer: object) {
    this.history.badAnswers.push(`${request} was answered ${JSON.stringify(answer)}`);
  }
}
