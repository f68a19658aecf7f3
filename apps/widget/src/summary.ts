import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './icons';
import type { Snapshot } from './session';
import type { Texts } from './texts';

export function summary(
  { member, program: { freezes } }: Snapshot,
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
  return html`
    <header>
      <p class="streak ${member.streak.current > 0 ? 'alive' : ''}">
        ${icon('flame')}<b part="streak">${member.streak.current}</b> <span>${texts.streak}</span>
      </p>
      <dl>
        <div>
          <dt>${texts.points}</dt>
          <dd part="points">${member.points.toLocaleString(texts.locale)}</dd>
        </div>
        ${freezes.max > 0 || member.freezes > 0 ? held : nothing}
      </dl>
    </header>
  `;
}
