import { addDays, monthOf } from '../dates';
import { codeOf, isPassing, warnDeveloper } from '../service/faults';
import { OtherUser, type Session } from '../service/session';
import { readSnapshot, type DayView, type Member, type Snapshot } from '../service/snapshot';
import { isSignedOut } from '../service/token';
import { withCheckIn, withPurchase } from './answers';
import { buy, offerFor, type Offer, type PayWith, type Wish } from './offer';
import { Schedule } from './schedule';

export interface Host {
  readonly render: () => void;
  readonly announce: (event: string, detail?: unknown) => void;
  /** Replaces this card with one for the token's user. */
  readonly switchUser: (token: string) => Promise<void>;
}

/** What the user has asked for. It is sent again until an answer comes or its day ends. */
interface Errand {
  readonly kind: 'checkIn' | 'purchase';
  readonly day: string;
  readonly send: () => Promise<void>;
  isSending?: boolean;
}

/** One user's check-in card: what it shows, and what they can do. */
export class Card {
  snapshot: Snapshot | undefined;
  /** The days of the month that the user has turned to, unless that is today's. */
  otherMonth: readonly DayView[] | undefined;
  offer: Offer | undefined;
  /** The code for why the latest load or errand got no answer. */
  trouble: string | undefined;
  /** The code for why the user's latest wish was not met. */
  refusal: string | undefined;
  hasBoughtFreeze = false;
  /** What today's check-in added. The ledger has no entry for a freeze that the streak's length earns. */
  earnedFreezes = 0;
  readonly errands = new Map<Errand['kind'], Errand>();
  readonly schedule = new Schedule();
  /** The day of a check-in that was accepted, but does not show yet. */
  private queuedOn: string | undefined;
  /** What to offer again once its new price is known. */
  private toReprice: Wish | undefined;
  private month: string | undefined;
  private loading: object | undefined;

  constructor(
    private readonly session: Session,
    private readonly timeZone: string | undefined,
    private readonly host: Host,
  ) {}

  get isQueued(): boolean {
    return this.queuedOn !== undefined;
  }

  /** The day that is shown has ended, and the next could not be loaded. */
  get isOutdated(): boolean {
    return this.trouble !== undefined && this.schedule.isDayOver();
  }

  get isBusy(): boolean {
    return this.loading !== undefined || [...this.errands.values()].some(({ isSending }) => isSending);
  }

  tick(): void {
    if (!this.isBusy && this.schedule.isDue()) void this.load();
  }

  refresh(): Promise<void> {
    this.session.dropToken();
    return this.load();
  }

  async load(): Promise<void> {
    const { session, timeZone } = this;
    const isLoaded = await this.read(async () => {
      const snapshot = await session.call((client, who) => readSnapshot(client, who, timeZone));
      const otherMonth = await this.readOtherMonth(snapshot);
      return (): void => {
        this.otherMonth = otherMonth;
        this.show(snapshot);
        if (this.toReprice && this.refusal) this.offer = offerFor(this.toReprice, snapshot);
        this.toReprice = undefined;
        this.schedule.loaded(snapshot, session.serviceTime, { queue: this.isQueued, answer: this.errands.size > 0 });
        if (this.errands.size === 0) this.trouble = undefined;
      };
    });
    if (isLoaded) await Promise.all([...this.errands.values()].map((errand) => this.run(errand)));
  }

  async showMonth(month: string): Promise<void> {
    const { snapshot } = this;
    this.month = month === monthOf(snapshot?.member.today ?? '') ? undefined : month;
    if (!snapshot || this.loading || this.trouble) return this.load();
    await this.read(async () => {
      const days = await this.readOtherMonth(snapshot);
      return (): void => void (this.otherMonth = days);
    });
  }

  checkIn(): Promise<void> {
    return this.start('checkIn', async (day) => {
      const body = { timeZone: this.timeZone };
      const answer = await this.session.call((client, who) => client.checkIn({ ...who, body }));
      this.month = this.otherMonth = undefined;
      if (answer.status === 'queued') this.queuedOn = day;
      else if (this.snapshot) this.show(withCheckIn(this.snapshot, answer));
      this.host.announce('check-in', answer);
    });
  }

  /** Without a wish, withdraws the offer. One that may have been paid stays until that is known. */
  propose(wish?: Wish): void {
    if (this.errands.has('purchase')) return;
    this.offer = wish && this.snapshot && offerFor(wish, this.snapshot);
    this.refusal = undefined;
    this.host.render();
  }

  accept(offer: Offer, payWith: PayWith): Promise<void> {
    return this.start('purchase', async () => {
      const answer = await this.session.call((client, who) => buy(client, who, offer, payWith));
      if (this.snapshot) this.show(withPurchase(this.snapshot, offer.days, answer));
      this.offer = undefined;
      this.hasBoughtFreeze = offer.kind === 'freeze';
      this.host.announce(offer.kind === 'freeze' ? 'freeze' : 'make-up', answer);
    });
  }

  private start(kind: Errand['kind'], send: (day: string) => Promise<void>): Promise<void> {
    const day = addDays(this.snapshot?.member.today ?? '', Number(this.schedule.isDayOver()));
    this.refusal = undefined;
    this.hasBoughtFreeze = false;
    return this.run(this.errands.get(kind) ?? { kind, day, send: () => send(day) });
  }

  private async run(errand: Errand): Promise<void> {
    if (errand.isSending) return;
    errand.isSending = true;
    this.errands.set(errand.kind, errand);
    this.host.render();
    try {
      await errand.send();
    } catch (error) {
      errand.isSending = false;
      if (isPassing(error) || isSignedOut(error)) return this.stumble(error);
      this.refusal = this.report(error);
      if (this.refusal === 'price_changed') this.toReprice = this.offer;
      if (errand.kind === 'purchase') this.offer = undefined;
    }
    this.errands.delete(errand.kind);
    this.trouble = undefined;
    await this.load();
  }

  /** Only the latest read counts. `fetch` returns what to do with its result. */
  private async read(fetch: () => Promise<() => void>): Promise<boolean> {
    const turn = (this.loading = {});
    this.host.render();
    try {
      const apply = await fetch();
      if (turn !== this.loading) return false;
      apply();
      return true;
    } catch (error) {
      if (turn === this.loading) await this.stumble(error);
      return false;
    } finally {
      if (turn === this.loading) this.loading = undefined;
      this.host.render();
    }
  }

  private async readOtherMonth({ days }: Snapshot): Promise<readonly DayView[] | undefined> {
    const { month, timeZone } = this;
    if (month === undefined) return undefined;
    const known = days.filter(({ day }) => monthOf(day) === month);
    if (known.length > 0) return known;
    return (await this.session.call((client, who) => client.getCalendar({ ...who, month, timeZone }))).days;
  }

  private show(snapshot: Snapshot): void {
    const [before, { member }] = [this.snapshot?.member, snapshot];
    this.snapshot = snapshot;
    if (member.today !== before?.today) this.beginDay();
    else if (!before.checkedInToday) this.earnedFreezes = member.checkedInToday ? member.freezes - before.freezes : 0;
    if (member.checkedInToday || member.today > (this.queuedOn ?? '')) this.queuedOn = undefined;
    this.dropLapsedErrands(member);
  }

  private beginDay(): void {
    this.refusal = undefined;
    this.hasBoughtFreeze = false;
    this.earnedFreezes = 0;
    if (!this.errands.has('purchase')) this.offer = undefined;
  }

  /** Sent now, they would be for a day that the user never asked for. */
  private dropLapsedErrands({ today, checkedInToday }: Member): void {
    for (const { kind, day, isSending } of this.errands.values()) {
      if (isSending || day >= today || (kind === 'checkIn' && checkedInToday)) continue;
      this.errands.delete(kind);
      if (kind === 'purchase') this.offer = undefined;
      this.refusal = 'day_ended';
    }
  }

  private async stumble(error: unknown): Promise<void> {
    if (error instanceof OtherUser) return this.host.switchUser(error.token);
    this.trouble = this.report(error);
    this.schedule.failed(error);
    if (isSignedOut(error)) {
      this.snapshot = this.offer = this.queuedOn = this.refusal = undefined;
      this.errands.clear();
    }
    this.host.render();
  }

  private report(error: unknown): string {
    warnDeveloper(error);
    this.host.announce(isSignedOut(error) ? 'token-expired' : 'error', error);
    return codeOf(error);
  }
}
