import { html, type TemplateResult } from 'lit';
import type { Snapshot } from '../service/snapshot';
import type { Prize } from '../state/prizes';
import type { Texts } from '../texts/english';
import { itemOf, prizesText } from '../texts/wording';
import { icon } from './icons';

/** An item's image, which gives way to an icon if it cannot be loaded. */
export function picture(prizes: readonly Prize[], snapshot: Snapshot): TemplateResult {
  const url = prizes.map(({ item }) => item && itemOf(item, snapshot).imageUrl).find(Boolean);
  const isFreeze = prizes.some(({ freezes }) => freezes) && !prizes.some(({ item }) => item);
  const fallback = icon(isFreeze ? 'frozen' : 'gift');
  if (!url) return fallback;
  const reveal = ({ target, type }: Event): void => void ((target as HTMLElement).hidden = type === 'error');
  return html`<img
      hidden
      alt=""
      referrerpolicy="no-referrer"
      src=${url}
      @load=${reveal}
      @error=${reveal}
    />${fallback}`;
}

/** The choices of a draw, the rarest first, with their odds. */
export function choices(oneOf: NonNullable<Prize['oneOf']>, snapshot: Snapshot, texts: Texts): TemplateResult {
  const total = oneOf.reduce((sum, { weight }) => sum + weight, 0);
  const chips = oneOf
    .toSorted((a, b) => a.weight - b.weight)
    .map((choice) => {
      const odds = (choice.weight / total).toLocaleString(texts.locale, {
        style: 'percent',
        maximumSignificantDigits: 4,
      });
      return html`<span class="choice">
        ${choice.item === undefined ? '' : picture([choice], snapshot)}
        <span>${prizesText([choice], snapshot, texts) || texts.noPrize}</span> <small>${odds}</small>
      </span>`;
    });
  return html`<p class="choices">${chips}</p>`;
}
