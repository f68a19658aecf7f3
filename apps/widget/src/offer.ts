import { html, nothing, type TemplateResult } from 'lit';
import type { Snapshot } from './session';
import { dateText, type Texts } from './texts';

/** A purchase that waits for the user's word. Its key stays the same however often they press. */
export interface Offer {
  /** The day to make up, or null for a freeze. */
  readonly day: string | null;
  readonly key: string;
}

export interface OfferActions {
  readonly accept: (payWith: 'points' | 'card') => void;
  readonly cancel: () => void;
}

export function offerPanel(
  { day }: Offer,
  { member, program }: Snapshot,
  texts: Texts,
  actions: OfferActions,
): TemplateResult {
  const { price } = day === null ? program.freezes : program.makeUp;
  const withCard = html`<button class="primary" @click=${() => actions.accept('card')}>
    ${texts.useCard} (${member.makeUpCards})
  </button>`;
  return html`
    <div
      class="offer"
      role="group"
      aria-labelledby="offer"
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && actions.cancel()}
    >
      <p id="offer">${day === null ? texts.freezeOffer : texts.makeUp(dateText(day, texts))}</p>
      ${day !== null && member.makeUpCards > 0 ? withCard : nothing}
      <button class="primary" @click=${() => actions.accept('points')}>${texts.pay(price)}</button>
      <button @click=${actions.cancel}>${texts.cancel}</button>
    </div>
  `;
}
