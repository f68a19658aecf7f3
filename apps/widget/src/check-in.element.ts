import { LitElement, unsafeCSS, type PropertyValues, type TemplateResult } from 'lit';
import { Session } from './service/session';
import { Card } from './state/card';
import type { Offer } from './state/offer';
import styles from './styles/index.css?inline';
import { languageOf, watchLanguage } from './texts/language';
import { textsFor } from './texts/wording';
import { cardView } from './view/card-view';

const TICK_MS = 1000;
/** Longer than the gap in a double tap. */
const ARMING_MS = 500;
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
  };

  declare url?: string;
  declare token?: string;
  declare tokenUrl?: string;
  declare getToken?: () => Promise<string>;
  declare timeZone?: string;
  private card: Card | undefined;
  private attached = new AbortController();
  private shownOffer: Offer | undefined;
  private armedOffer: Offer | undefined;
  private hadFocus = false;
  private isUnfolded = false;

  /** Asks who is signed in and loads everything again, such as after a sign-in or a change of the user's points. */
  readonly refresh = async (): Promise<void> => {
    await this.card?.refresh();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.attached = new AbortController());
    const ifVisible = (act: () => unknown) => (): unknown => document.visibilityState === 'visible' && act();
    addEventListener('online', () => void this.card?.load(), { signal });
    document.addEventListener('visibilitychange', ifVisible(this.refresh), { signal });
    const tick = ifVisible(() => this.card?.tick());
    const timer = setInterval(tick, TICK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    watchLanguage(this, () => this.requestUpdate(), signal);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.attached.abort();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.hadFocus = this.matches(':focus-within');
    if (SETTINGS.some((name) => changed.has(name))) void this.open(this.token);
  }

  protected override render(): TemplateResult {
    return cardView(this.card, textsFor(languageOf(this)), {
      isArmed: this.armedOffer === this.card?.offer,
      isUnfolded: this.isUnfolded,
      toggle: () => {
        this.isUnfolded = !this.isUnfolded;
        this.requestUpdate();
      },
    });
  }

  /** The focus goes to an offer itself, never to a button that pays, and afterwards back to where it came from. */
  protected override updated(): void {
    const [before, offer] = [this.shownOffer, this.card?.offer];
    if (offer === before) return;
    this.shownOffer = offer;
    const find = (selector: string): HTMLElement | null => this.renderRoot.querySelector(selector);
    if (offer) {
      find('.offer')?.focus();
      setTimeout(() => {
        this.armedOffer = offer;
        this.requestUpdate();
      }, ARMING_MS);
    } else if (before && this.hadFocus) {
      const origin = before.kind === 'make-up' ? `[data-day="${before.day}"]` : `#${before.kind}`;
      (find(origin) ?? find('#check-in'))?.focus();
    }
  }

  private async open(token: string | undefined): Promise<void> {
    this.card = undefined;
    if (!token && !this.tokenUrl && !this.getToken) return;
    const session = new Session(this.url ?? import.meta.url.replace(/\/[^/]*$/, ''), this, token);
    const timeZone = this.timeZone === 'device' ? Intl.DateTimeFormat().resolvedOptions().timeZone : this.timeZone;
    const card: Card = new Card(session, timeZone || undefined, {
      render: () => this.requestUpdate(),
      announce: (name, detail) =>
        this.dispatchEvent(new CustomEvent(`daymark-${name}`, { detail, bubbles: true, composed: true })),
      switchUser: async (theirs) => {
        if (this.card === card) await this.open(theirs);
      },
    });
    this.card = card;
    this.requestUpdate();
    await card.load();
  }
}
