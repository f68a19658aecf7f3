import { setTimeout as sleep } from 'node:timers/promises';
import type { Dice } from './dice';
import type { Days, Entry, History, Purchase, Wish } from './history';
import type { JournalWatch } from './journal-watch';
import type { Replica } from './replica';
import { dateOf, dayOf, noonOf } from './scenario';

const MAX_TRIES = 4;
/** Outlasts any fault. */
const MAX_INSISTENT_TRIES = 400;
/** A replica with this many unanswered requests is given no more, as by a load balancer. */
const MAX_IN_FLIGHT = 100;
const REFUSALS = [
  'insufficient_points',
  'freeze_limit',
  'day_not_missed',
  'make_up_limit',
  'too_late',
  'refund_exceeds_entry',
];
const CHECK_IN_STATUS = { checked_in: 201, already_checked_in: 200, queued: 202 };

function requestFor({ kind, key, points, date, of, user }: Purchase): [route: string, body: object] {
  if (kind === 'freeze') return ['freezes', {}];
  if (kind === 'make_up') return ['make-ups', { day: date }];
  if (kind === 'merge') return ['merges', { from: user }];
  if (of) return [`ledger/${of}/refunds`, { amount: Math.abs(points), reason: key }];
  return ['points', { amount: points, reason: key }];
}

/** Sends requests as apps do, retries included, and writes down every answer. */
export class Clients {
  /** The latest day that the sandbox was asked to move to. */
  latestDay = 0;
  acknowledged = 0;
  readonly statuses: Record<string, number> = {};
  /** The latest day that each replica is known to have reached. */
  private readonly reached = new Map<Replica, number>();
  private readonly inFlight = new Set<Pick<Days, 'firstDay'>>();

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

  inAnyOrder() {
    const available = this.available();
    return this.dice.shuffled(available.length > 0 ? available : this.replicas);
  }

  /** So many days have ended on both replicas, with all the requests that were sent in them. */
  get endedDays() {
    const waiting = [...this.inFlight].map(({ firstDay }) => firstDay);
    return Math.min(...this.replicas.map((replica) => this.dayOn(replica)), ...waiting);
  }

  /** Resolves once one replica has moved. The other follows a little later, as with real clocks. */
  async moveClockTo(day: number) {
    this.latestDay = day;
    const move = async (replica: Replica) => {
      const answer = await replica.send('PUT', `${this.programPath}/clock`, { now: noonOf(day) });
      if (answer?.status === 500) this.reject('moving the clock', answer);
      if (answer?.status !== 200) throw new Error('The clock has not moved');
      this.reached.set(replica, Math.max(day, this.dayOn(replica)));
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

  /** A single try, which counts for one day at most. */
  checkInOnce(userId: string) {
    return this.sendCheckIn(this.inAnyOrder()[0], [userId]);
  }

  /** Resolves to its entry, if it was acknowledged. `turn` picks the replica of its first try. */
  async purchase(userId: string, wish: Wish, { insists = false, turn = -1 } = {}): Promise<Entry | undefined> {
    const { purchases } = this.history.members.get(userId);
    const begun = { sentAt: performance.now(), firstDay: this.endedDays, lastDay: this.latestDay };
    const purchase: Purchase = { ...wish, ...begun, key: `key-${purchases.length}`, entries: [], isRefused: false };
    purchases.push(purchase);
    const chosen = this.available().filter((_, index) => index === turn);
    await this.withRetries(async (any) => {
      const replicas = chosen.length > 0 ? chosen.splice(0) : any;
      const statuses = await Promise.all(replicas.map((replica) => this.sendPurchase(replica, userId, purchase)));
      purchase.isRefused = statuses.every((status) => status === 'refused');
      return !statuses.includes('unknown');
    }, insists);
    return purchase.entries[0];
  }

  /** Blocks a member for as long as `meanwhile` takes. */
  async block(userId: string, meanwhile: () => Promise<unknown>) {
    const ahead = { madeAt: Infinity, liftSentAt: Infinity, liftedAt: Infinity, lastDay: Infinity };
    const block = { sentAt: performance.now(), firstDay: this.endedDays, ...ahead };
    this.history.members.get(userId).block = block;
    await this.insistOn('PUT', `/users/${userId}/block`, { reason: 'A script' });
    block.madeAt = performance.now();
    await meanwhile();
    block.liftSentAt = performance.now();
    await this.insistOn('DELETE', `/users/${userId}/block`);
    Object.assign(block, { liftedAt: performance.now(), lastDay: this.latestDay });
  }

  async excuseEveryone(day: number) {
    const body = { from: dateOf(day), to: dateOf(day), reason: 'Our outage' };
    await this.insistOn('POST', '/excuses', body, { 'idempotency-key': `excuse-${day}` });
    this.history.excuses.push({ day, lastDay: this.latestDay });
  }

  private insistOn(method: string, path: string, body?: object, headers = {}) {
    return this.withRetries(async ([replica]) => {
      const answer = await this.send(replica, method, path, body, headers);
      if (answer === null || answer.status === 503) return false;
      if (answer.status >= 300) this.reject(`${method} ${path}`, answer);
      return true;
    }, true);
  }

  /** Some successes are repeated, some failures are not, and some tries go to both replicas at once. */
  private async withRetries(attempt: (replicas: Replica[]) => Promise<boolean>, insists = false) {
    for (let tries = 1; tries <= MAX_INSISTENT_TRIES; tries++) {
      const isAnswered = await attempt(this.inAnyOrder().slice(0, this.dice.chance(5) ? 2 : 1));
      const mayStop = isAnswered || !insists;
      if (mayStop && (tries >= MAX_TRIES || !this.dice.chance(isAnswered ? 12 : 70))) return;
      await sleep(this.dice.between(0, 300));
    }
    throw new Error(`A request had no outcome after ${MAX_INSISTENT_TRIES} tries`);
  }

  private dayOn(replica: Replica) {
    return this.reached.get(replica) ?? 0;
  }

  private async sendCheckIn(replica: Replica, userIds: string[]) {
    const sending = {
      sentAt: performance.now(),
      storedBefore: this.journals.storedBefore,
      firstDay: this.dayOn(replica),
    };
    const isBatch = userIds.length > 1;
    const answer = isBatch
      ? await this.send(replica, 'POST', '/check-ins', { items: userIds.map((userId) => ({ userId })) })
      : await this.send(replica, 'POST', `/users/${userIds[0]}/check-ins`, {});
    const isAcknowledged = answer?.status === (isBatch ? 200 : CHECK_IN_STATUS[answer?.body.status]) && answer !== null;
    const isBlocked = answer?.body.code === 'member_blocked';
    if (answer && !isAcknowledged && !isBlocked && answer.status !== 503)
      this.reject(`a check-in of ${userIds[0]}`, answer);

    const timing = { ...sending, answeredAt: performance.now(), lastDay: this.latestDay };
    for (const [index, userId] of userIds.entries()) {
      const item = isAcknowledged && (isBatch ? answer.body.items[index] : answer.body);
      const failure = isBlocked ? 'blocked' : answer ? 'unavailable' : 'unanswered';
      const outcome = item ? this.readItem(userId, item) : { status: failure };
      this.history.members.get(userId).checkIns.push({ ...timing, ...outcome });
    }
    return isAcknowledged || isBlocked;
  }

  private readItem(userId: string, item) {
    const { status, day, at, reward, member } = item;
    if (item.code === 'member_blocked') return { status: 'blocked' };
    const isWrong = member
      ? member.userId !== userId || member.points < 0
      : status === 'refused' && item.code !== 'unavailable';
    if (isWrong) this.reject(`a check-in of ${userId}`, item);
    if (status === 'refused') return { status: 'unavailable' };
    const daily = reward?.parts?.find(({ kind }) => kind === 'daily');
    return { status, day: dayOf(day ?? at), daily: daily?.points, item: daily?.item, totalDays: member?.totalDays };
  }

  private async sendPurchase(replica: Replica, userId: string, purchase: Purchase) {
    const { kind, key, entries } = purchase;
    const [route, body] = requestFor(purchase);
    const wasAcknowledged = entries.length > 0;
    const answer = await this.send(replica, 'POST', `/users/${userId}/${route}`, body, { 'idempotency-key': key });
    purchase.lastDay = this.latestDay;
    if (answer === null || answer.status === 503) return 'unknown';
    if (answer.status === 201) {
      entries.push(answer.body.entry);
      purchase.madeAt ??= performance.now();
    }
    const mayBeBlocked = this.history.members.get(userId).block?.liftedAt > purchase.sentAt;
    const mayBeRefused = answer.body.code === 'member_blocked' ? mayBeBlocked : REFUSALS.includes(answer.body.code);
    const isRight = answer.status === 201 ? answer.body.member.points >= 0 : mayBeRefused && !wasAcknowledged;
    if (!isRight) this.reject(`${kind} ${key} of ${userId}`, answer);
    return answer.status === 201 ? 'made' : 'refused';
  }

  private async send(replica: Replica, method: string, path: string, body?: object, headers = {}) {
    const request = { firstDay: this.dayOn(replica) };
    this.inFlight.add(request);
    const answer = await replica.send(method, this.programPath + path, body, headers);
    this.inFlight.delete(request);
    const status = answer?.status ?? 'unanswered';
    this.statuses[status] = (this.statuses[status] ?? 0) + 1;
    if (answer && answer.status < 300) this.acknowledged++;
    return answer;
  }

  private reject(request: string, answer: object) {
    this.history.badAnswers.push(`${request} was answered ${JSON.stringify(answer)}`);
  }
}
