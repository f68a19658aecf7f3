import { html, nothing, type TemplateResult } from 'lit';
import type { Snapshot } from '../service/snapshot';
import type { Card } from '../state/card';
import type { Offer, Wish } from '../state/offer';
import type { Texts } from '../texts/english';
import { closedText } from '../texts/wording';
import { failure, status } from './messages';
import { monthCalendar } from './month-calendar';
import { offerPanel, repairBanner } from './offer-panel';
import { bonusList, goalMeter } from './progress';
import { rewardStrip, type Unfolding } from './reward-strip';
import { summary } from './summary';

export interface Controls extends Unfolding {
  readonly isArmed: boolean;
}

/** A key that is held down must not press what has just taken the focus. */
function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter') event.preventDefault();
}

function top(card: Card, snapshot: Snapshot, texts: Texts, controls: Controls): TemplateResult {
  const closed = closedText(snapshot, texts);
  const counted = snapshot.member.checkedInToday ? texts.checkedIn : card.isQueued ? texts.saved : undefined;
  const done = closed ?? (card.isOutdated ? undefined : counted);
  return html`
    ${summary(snapshot, texts, closed ? null : () => card.propose({ kind: 'freeze' }))} ${goalMeter(snapshot, texts)}
    ${rewardStrip(snapshot, texts, controls)}
    <button
      id="check-in"
      class="primary"
      part="button"
      aria-disabled=${done !== undefined}
      aria-busy=${card.errands.get('checkIn')?.isSending ?? false}
      @click=${() => done ?? card.checkIn()}
    >
      ${done ?? texts.checkIn}
    </button>
  `;
}

function bottom(card: Card, snapshot: Snapshot, texts: Texts, { isArmed }: Controls): TemplateResult {
  const { offer } = card;
  const propose = (wish?: Wish): void => card.propose(wish);
  const panel = (shown: Offer): TemplateResult =>
    offerPanel(shown, snapshot, texts, {
      isArmed,
      isPending: card.errands.has('purchase'),
      accept: (payWith) => void card.accept(shown, payWith),
      cancel: () => propose(),
    });
  return html`
    ${offer ? panel(offer) : repairBanner(snapshot, texts, () => propose({ kind: 'repair' }))}
    ${monthCalendar(snapshot, card.otherMonth, texts, {
      show: (month) => void card.showMonth(month),
      // The panel moves the calendar, so the second of two taps may land on another day.
      offerMakeUp: (day) => {
        if (!offer || isArmed) propose({ kind: 'make-up', day });
      },
    })}
    ${closedText(snapshot, texts) ? nothing : bonusList(snapshot, texts)}
  `;
}

export function cardView(card: Card | undefined, texts: Texts, controls: Controls): TemplateResult {
  return html`
    <section part="card" lang=${texts.locale} aria-label=${texts.title} @keydown=${ignoreHeldEnter}>
      ${card?.snapshot ? top(card, card.snapshot, texts, controls) : nothing} ${status(card, texts)}
      ${card ? failure(card, texts) : nothing}
      ${card?.snapshot ? bottom(card, card.snapshot, texts, controls) : nothing}
    </section>
  `;
}
