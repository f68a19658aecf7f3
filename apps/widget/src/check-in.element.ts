import { html, LitElement, nothing, unsafeCSS, type PropertyValues, type TemplateResult } from 'lit';
import { Card } from './card';
import { monthCalendar } from './month-calendar';
import { offerPanel } from './offer';
import { rewardStrip } from './reward-strip';
import { Session, signedOut, type Snapshot } from './session';
import { summary } from './summary';
import { closedText, textsFor, type Texts } from './texts';
import styles from './widget.css?inline';

const TICK_MS = 5000;
const SETTINGS = ['url', 'token', 'tokenUrl', 'getToken', 'timeZone'] as const;

/** `<daymark-check-in>`. docs/integrating/widget.md describes its attributes, events and variables. */
export class CheckInElement extends LitElement {
  static override styles = unsafeCSS(styles);
  static override properties = {
    url: {},
    token: {},
    tokenUrl: { attribute: 'token-url' },
    getToken: { attribute: false },
    timeZone: { attribute: 'time-zone' },
    language: { attribute: 'lang' },
  };

  declare url?: string;
  declare token?: string;
  declare tokenUrl?: string;
  declare getToken?: () => Promise<string>;
  declare timeZone?: string;
  declare language?: string;
  private card: Card | undefined;
  private attached = new AbortController();
  private focusNext: string | undefined;

  /** Loads everything again, such as after the app has changed the user's points. */
  readonly refresh = async (): Promise<void> => {
    if (document.visibilityState === 'visible') await this.card?.load();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.attached = new AbortController());
    addEventListener('online', () => void this.refresh(), { signal });
    document.addEventListener('visibilitychange', () => void this.refresh(), { signal });
    const timer = setInterval(() => this.tick(), TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.attached.abort();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!SETTINGS.some((name) => changed.has(name))) return;
    this.card = undefined;
    if (!this.token && !this.tokenUrl && !this.getToken) return;
    const session = new Session(this.url ?? import.meta.url.replace(/\/[^/]*$/, ''), this.token, () => this.newToken());
    const timeZone = this.timeZone === 'device' ? Intl.DateTimeFormat().resolvedOptions().timeZone : this.timeZone;
    this.card = new Card(session, timeZone || undefined, {
      render: () => this.requestUpdate(),
      announce: (name, detail) =>
        this.dispatchEvent(new CustomEvent(`daymark-${name}`, { detail, bubbles: true, composed: true })),
    });
    void this.card.load();
  }

  protected override updated(): void {
    if (this.focusNext) this.renderRoot.querySelector<HTMLElement>(this.focusNext)?.focus();
    this.focusNext = undefined;
  }

  protected override render(): TemplateResult {
    const { card } = this;
    const texts = textsFor(this.language ?? this.closest('[lang]')?.getAttribute('lang') ?? navigator.language);
    const retry = html`<button @click=${this.refresh}>${texts.retry}</button>`;
    const standing = card?.isQueued ? texts.queued : card?.snapshot?.member.stale ? texts.stale : undefined;
    const waiting = card?.snapshot || card?.failure ? undefined : texts.loading;
    return html`
      <section part="card" lang=${texts.locale} aria-label=${texts.title}>
        ${card?.snapshot ? this.top(card, card.snapshot, texts) : nothing}
        <p class="status" role="status">${card?.notice?.(texts) ?? standing ?? waiting}</p>
        ${card?.failure ? html`<p class="failure"><span role="alert">${card.failure(texts)}</span>${card.needsReload ? retry : nothing}</p>` : nothing}
        ${card?.snapshot ? this.bottom(card, card.snapshot, texts) : nothing}
      </section>
    `;
  }

  private top(card: Card, snapshot: Snapshot, texts: Texts): TemplateResult {
    const closed = closedText(snapshot.program, snapshot.member.today, texts);
    const done = closed ?? (snapshot.member.checkedInToday ? texts.checkedIn : card.isQueued ? texts.saved : undefined);
    return html`
      ${summary(snapshot, texts, closed ? null : () => this.propose(card, null))} ${rewardStrip(snapshot.cycle, texts)}
      <button
        id="check-in"
        class="primary"
        part="button"
        aria-disabled=${done !== undefined}
        aria-busy=${card.isBusy}
        @click=${() => done ?? card.checkIn()}
      >
        ${done ?? texts.checkIn}
      </button>
    `;
  }

  private bottom(card: Card, snapshot: Snapshot, texts: Texts): TemplateResult {
    const { offer } = card;
    const panel =
      offer &&
      offerPanel(offer, snapshot, texts, {
        accept: (payWith) => void card.accept(offer, payWith).then(() => card.offer ?? this.moveFocus('#check-in')),
        cancel: () => {
          card.withdraw();
          this.moveFocus(offer.day === null ? '#freeze' : `[data-day="${offer.day}"]`);
        },
      });
    const calendar = monthCalendar(snapshot, texts, {
      show: (month) => void card.showMonth(month),
      offerMakeUp: (day) => this.propose(card, day),
    });
    return html`${panel}${calendar}`;
  }

  private propose(card: Card, day: string | null): void {
    card.propose(day);
    this.moveFocus('.offer button');
  }

  private moveFocus(selector: string): void {
    this.focusNext = selector;
    this.requestUpdate();
  }

  /** Waits for a queued check-in, and for the next day. A sandbox's day does not end by itself. */
  private tick(): void {
    const snapshot = this.card?.snapshot;
    const isNewDay = snapshot?.program.clock === null && Date.now() >= Date.parse(snapshot.member.nextDayAt);
    if (this.card?.isQueued || (isNewDay && !this.card?.needsReload)) void this.refresh();
  }

  private async newToken(): Promise<string> {
    if (this.getToken) return this.getToken();
    if (!this.tokenUrl) throw signedOut('The token has ended.');
    const response = await fetch(this.tokenUrl, { method: 'POST' });
    if ([401, 403].includes(response.status)) throw signedOut('The app gave no token.');
    if (!response.ok) throw new Error(`${this.tokenUrl} answered ${response.status}.`);
    const { token } = (await response.json().catch(() => ({}))) as { token?: string };
    if (!token) throw new Error(`${this.tokenUrl} must answer a POST with { "token": … }.`);
    return token;
  }
}
