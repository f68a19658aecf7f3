import { html, nothing, type TemplateResult } from 'lit';
import type { Snapshot } from '../service/snapshot';
import type { Texts } from '../texts/english';
import { dateText } from '../texts/wording';
import { icon } from './icons';

export function summary(
  { member, program: { freezes, streakBy } }: Snapshot,
  texts: Texts,
  offerFreeze: (() => void) | null,
): TemplateResult {
  const buy = html`<button
    class="round"
    id="freeze"
    aria-label=${texts.buyFreeze}
    title=${texts.buyFreeze}
    @click=${offerFreeze}
  >
    ${icon('plus')}
  </button>`;
  const held = html`<div>
    <dt>${texts.freezes}</dt>
    <dd><span part="freezes">${member.freezes}</span>${offerFreeze && member.freezes < freezes.max ? buy : nothing}</dd>
  </div>`;
  const { expiring } = member;
  const expiry = expiring && texts.expiring(expiring.points, dateText(expiring.on, texts, { dateStyle: 'medium' }));
  return html`
    <header>
      <p class="streak ${member.streak.current > 0 ? 'alive' : ''}">
        ${icon('flame')}<b part="streak">${member.streak.current}</b> <span>${texts.streak(streakBy.period)}</span>
      </p>
      <dl>
        <div>
          <dt>${texts.points}</dt>
          <dd part="points">${member.points.toLocaleString(texts.locale)}</dd>
        </div>
        ${freezes.max > 0 || member.freezes > 0 ? held : nothing}
      </dl>
    </header>
    ${expiry ? html`<p class="hint" part="expiring">${expiry}</p>` : nothing}
  `;
}
