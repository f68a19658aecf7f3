import { DaymarkError } from '@daymark/client';
import type { Offer } from './offer';
import type { Session, Snapshot } from './session';
import { dateText, failureText, type Texts } from './texts';

export interface Host {
  readonly render: () => void;
  readonly announce: (event: string, detail?: unknown) => void;
}

/** Kept as a function, so that it follows a change of language. */
type Message = (texts: Texts) => string;

/** One user's check-in card: what it shows, and what they can do. */
export class Card {
  snapshot: Snapshot | undefined;
  offer: Offer | undefined;
  notice: Message | undefined;
  failure: Message | undefined;
  /** Whether what is shown may be out of date, because the last load failed. */
  needsReload = false;
  isBusy = false;
  /** The day of a check-in that was accepted, but does not show yet. */
  private queuedOn: string | undefined;
  private month: string | undefined;
  private loads = 0;

  constructor(
    private readonly session: Session,
    private readonly timeZone: string | undefined,
    private readonly host: Host,
  ) {}

  get isQueued(): boolean {
    return this.queuedOn !== undefined;
  }

  async load(): Promise<void> {
    const turn = ++this.loads;
    try {
      const snapshot = await this.session.load(this.month, this.timeZone);
      if (turn !== this.loads) return;
      if (snapshot.member.today !== this.snapshot?.member.today && !this.isBusy) this.notice = this.offer = undefined;
      this.snapshot = snapshot;
      if (snapshot.member.checkedInToday || snapshot.member.today !== this.queuedOn) this.queuedOn = undefined;
      if (this.needsReload) this.failure = undefined;
      this.needsReload = false;
    } catch (error) {
      if (turn !== this.loads) return;
      this.fail(error);
      this.needsReload = true;
    }
    this.host.render();
  }

  showMonth(month: string): Promise<void> {
    this.month = month;
    return this.load();
  }

  checkIn(): Promise<void> {
    return this.change(async () => {
      const body = { timeZone: this.timeZone };
      const answer = await this.session.call((client, who) => client.checkIn({ ...who, body }));
      this.month = undefined;
      if (answer.status === 'queued') this.queuedOn = this.snapshot?.member.today;
      else this.notice = (texts) => (answer.reward ? texts.earned(answer.reward.points) : texts.checkedIn);
      this.host.announce('check-in', answer);
    });
  }

  propose(day: string | null): void {
    this.offer = { day, key: crypto.getRandomValues(new Uint32Array(4)).join('-') };
    this.notice = this.failure = undefined;
    this.host.render();
  }

  withdraw(): void {
    this.offer = this.failure = undefined;
    this.host.render();
  }

  accept({ day, key }: Offer, payWith: 'points' | 'card'): Promise<void> {
    return this.change(async () => {
      const once = { idempotencyKey: `${key}-${payWith}` };
      const answer = await this.session.call((client, who) =>
        day === null ? client.addFreeze(who, once) : client.makeUp({ ...who, body: { day, payWith } }, once),
      );
      this.offer = undefined;
      this.notice = (texts) => (day === null ? texts.freezeBought : texts.madeUp(dateText(day, texts)));
      this.host.announce(day === null ? 'freeze' : 'make-up', answer);
    });
  }

  private async change(request: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.notice = this.failure = undefined;
    this.host.render();
    try {
      await request();
      await this.load();
    } catch (error) {
      this.fail(error);
      this.needsReload = !navigator.onLine;
    }
    this.isBusy = false;
    this.host.render();
  }

  private fail(error: unknown): void {
    const code = !navigator.onLine ? 'offline' : error instanceof DaymarkError ? error.code : 'failed';
    this.failure = (texts) => failureText(code, texts);
    this.host.announce(code === 'unauthorized' ? 'token-expired' : 'error', error);
    // The user's message is too vague for the developer, and a refusal by the rules is no fault.
    if (error instanceof DaymarkError && [409, 422].includes(error.status)) return;
    console.warn(code === 'unreachable' ? 'Daymark: is this origin in DAYMARK_CORS_ORIGINS?' : 'Daymark:', error);
  }
}
