import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './icons';
import type { Snapshot } from './session';
import type { Texts } from './texts';

const STEPS_SHOWN = 7;

/** Of a long cycle, the week that today is in. */
export function rewardStrip(cycle: Snapshot['cycle'], texts: Texts): TemplateResult {
  const short = (value = 0): string =>
    value.toLocaleString(texts.locale, { notation: 'compact', maximumSignificantDigits: 4, useGrouping: false });
  const current = cycle.findLastIndex(({ state }) => state !== 'ahead');
  const first = STEPS_SHOWN * Math.floor(Math.max(0, current) / STEPS_SHOWN);
  const steps = cycle.slice(first, first + STEPS_SHOWN).map(
    ({ position, state, points, min, max, item }) => html`
      <li class=${state} aria-current=${state === 'today' ? 'step' : nothing}>
        <small>${texts.step(position)}</small>
        <b>${points === undefined ? `${short(min)}–${short(max)}` : `+${short(points)}`}</b>
        ${state === 'done' ? icon('check') : item === undefined ? html`<i></i>` : icon('gift')}
        <span class="spoken">${item === undefined ? '' : texts.gift} ${state === 'ahead' ? '' : texts[state]}</span>
      </li>
    `,
  );
  return html`<ol class="strip" part="strip" aria-label=${texts.rewards}>
    ${steps}
  </ol>`;
}
