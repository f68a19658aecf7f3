import { html, nothing, type TemplateResult } from 'lit';
import type { Snapshot } from '../service/snapshot';
import type { Offer, PayWith } from '../state/offer';
import type { Texts } from '../texts/english';
import { daysText } from '../texts/wording';

export interface OfferControls {
  /** False while the tap that opened it may still be followed by a second. */
  readonly isArmed: boolean;
  /** It was accepted, and no answer has come. */
  readonly isPending: boolean;
  readonly accept: (payWith: PayWith) => void;
  readonly cancel: () => void;
}

function titleOf({ kind, days }: Offer, { program, repair }: Snapshot, texts: Texts): string {
  const { period } = program.streakBy;
  if (kind === 'freeze') return texts.buyFreeze;
  const named = daysText(days, texts);
  return kind === 'repair' && repair ? texts.repairOffer(named, repair.streak, period) : texts.makeUp(named);
}

export function repairBanner(snapshot: Snapshot, texts: Texts, propose: () => void): TemplateResult | typeof nothing {
  const { repair, program } = snapshot;
  if (!repair) return nothing;
  return html`<p class="repair" part="repair">
    <span>${texts.repairOffer(daysText(repair.days, texts), repair.streak, program.streakBy.period)}</span>
    <button id="repair" @click=${propose}>${texts.repair}</button>
  </p>`;
}

export function offerPanel(offer: Offer, snapshot: Snapshot, texts: Texts, controls: OfferControls): TemplateResult {
  const [{ days, price }, { points, makeUpCards, makeUpsLeft }] = [offer, snapshot.member];
  const { isArmed, isPending } = controls;
  const pay = (payWith: PayWith, label: string, isPossible: boolean): TemplateResult => {
    const isLive = isPossible && isArmed && !isPending;
    return html`<button
      class=${isPossible ? 'primary' : 'dimmed'}
      aria-disabled=${!isLive}
      aria-busy=${isPending}
      @click=${() => isLive && controls.accept(payWith)}
    >
      ${label}
    </button>`;
  };
  const hasCards = price > 0 && days.length > 0 && makeUpCards >= days.length;
  const facts = [
    offer.kind === 'freeze' ? texts.freezeOffer(snapshot.program.streakBy.period) : '',
    points < price && !isPending ? texts.failures.insufficient_points : '',
    price > 0 ? texts.balance(points) : '',
    days.length > 0 ? texts.makeUpsLeft(makeUpsLeft) : '',
  ];
  return html`
    <div
      class="offer"
      part="offer"
      role="group"
      tabindex="-1"
      aria-labelledby="offer"
      @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && controls.cancel()}
    >
      <p id="offer"><b>${titleOf(offer, snapshot, texts)}</b> <small>${texts.join(facts)}</small></p>
      ${hasCards ? pay('card', texts.useCards(days.length, makeUpCards), true) : nothing}
      ${pay('points', texts.pay(price), points >= price)}
      <button
        class=${isPending ? 'dimmed' : ''}
        aria-disabled=${isPending || !isArmed}
        @click=${() => isArmed && controls.cancel()}
      >
        ${texts.cancel}
      </button>
    </div>
  `;
}
