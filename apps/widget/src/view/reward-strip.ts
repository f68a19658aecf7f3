import { html, nothing, type TemplateResult } from 'lit';
import { WEEK_DAYS, type Snapshot, type Step } from '../service/snapshot';
import { hasGoods, prizesAt, sumOf } from '../state/prizes';
import type { Texts } from '../texts/english';
import { dateText, prizesText } from '../texts/wording';
import { icon } from './icons';
import { choices, picture } from './prize';

export interface Unfolding {
  readonly isUnfolded: boolean;
  readonly toggle: () => void;
}

function counterOf({ cycle, program: { rewards, streakBy } }: Snapshot): keyof Texts['strips'] {
  if (cycle[0]?.newcomer) return 'newcomer';
  if (cycle.length === 1) return cycle[0]?.oneOf ? 'draw' : 'single';
  return rewards.cycleBy ?? (streakBy.period === 'day' ? 'streak' : streakBy.period);
}

function labelOf({ position, newcomer }: Step, snapshot: Snapshot, texts: Texts): string {
  const { program, cycle, member } = snapshot;
  const holds = program.rewards.afterCycle === 'hold' && position === cycle.length && !newcomer;
  const isDay = newcomer ?? (counterOf(snapshot) === 'streak' && !member.goal);
  return texts.step(position, isDay, holds);
}

function tile(step: Step, snapshot: Snapshot, texts: Texts): TemplateResult {
  const { state, boost } = step;
  const prizes = prizesAt(step, snapshot);
  const short = (extra: number): string =>
    (sumOf(prizes, 'points') + extra).toLocaleString(texts.locale, {
      notation: 'compact',
      maximumSignificantDigits: 4,
      useGrouping: false,
    });
  const [least, most] = [short(sumOf(prizes, 'min')), short(sumOf(prizes, 'max'))];
  const [isDraw, isGift] = [prizes.some(({ oneOf }) => oneOf), prizes.some(hasGoods)];
  const gift = isGift ? picture(prizes, snapshot) : undefined;
  const isGiftOnly = isGift && most === '0' && !isDraw;
  const amount = isDraw ? '?' : isGiftOnly ? gift : least === most ? `+${most}` : `${least}–${most}`;
  const mark = state === 'done' ? icon('check') : isDraw ? icon('draw') : isGiftOnly ? undefined : gift;
  return html`<li class=${state} aria-current=${state === 'today' ? 'step' : nothing}>
    <small>${labelOf(step, snapshot, texts)}</small>
    <b aria-hidden="true">${amount}</b>
    ${mark ?? html`<i></i>`} ${boost ? html`<em>×${boost.multiplier}</em>` : nothing}
    <span class="spoken">${prizesText(prizes, snapshot, texts)} ${state === 'ahead' ? '' : texts[state]}</span>
  </li>`;
}

/** What does not fit on a tile: the names of its goods, or the choices of its draw. */
function note(step: Step, shown: readonly Step[], snapshot: Snapshot, texts: Texts): TemplateResult | typeof nothing {
  const prizes = prizesAt(step, snapshot);
  const label = html`<small>${step.state === 'today' ? texts.today : labelOf(step, snapshot, texts)}</small>`;
  const isNextDraw = step === shown.find(({ oneOf, state }) => oneOf && state !== 'done');
  if (step.oneOf && isNextDraw) return html`<li>${icon('draw')}${label}${choices(step.oneOf, snapshot, texts)}</li>`;
  if (!prizes.some(hasGoods)) return nothing;
  return html`<li>
    ${picture(prizes, snapshot)}${label} <span>${prizesText(prizes, snapshot, texts)}</span>
    ${step.state === 'done' ? html`<small>${texts.done}</small>` : nothing}
  </li>`;
}

/** Each boost that is on today or lies ahead, once. */
function boostNotes(shown: readonly Step[], { member: { today } }: Snapshot, texts: Texts): TemplateResult[] {
  const coming = shown.filter(({ day = '' }) => day >= today);
  return coming.flatMap((step) => {
    const { boost, day = today } = step;
    const boosted = coming.filter((other) => other.boost?.name === boost?.name);
    if (!boost || step !== boosted[0]) return [];
    const date = dateText(day, texts);
    const when = day === today ? texts.today : boosted.length > 1 ? texts.from(date) : date;
    return html`<li>
      ${icon('boost')}<small>${when}</small> <span>${boost.name} · ${texts.points} ×${boost.multiplier}</span>
    </li>`;
  });
}

/** A cycle of one entry has no steps to show. */
function single(step: Step, snapshot: Snapshot, texts: Texts): TemplateResult {
  const prizes = prizesAt(step, snapshot);
  const isOpenDraw = step.oneOf !== undefined && step.state !== 'done';
  const words =
    prizesText(isOpenDraw ? prizes.slice(1) : prizes, snapshot, texts) || (step.oneOf && !isOpenDraw && texts.noPrize);
  const mark = prizes.some(hasGoods) ? picture(prizes, snapshot) : step.state === 'done' ? icon('check') : nothing;
  return html`<div class="single ${step.state}" part="strip">
    ${words ? html`<b>${mark}<span>${words}</span></b>` : nothing}
    ${step.oneOf ? choices(step.oneOf, snapshot, texts) : nothing}
  </div>`;
}

/** Of a long cycle, the seven steps that today is among, until the user unfolds it. */
export function rewardStrip(snapshot: Snapshot, texts: Texts, { isUnfolded, toggle }: Unfolding): TemplateResult {
  const { cycle } = snapshot;
  const current = cycle.findLastIndex(({ state }) => state !== 'ahead');
  const first = Math.max(0, Math.min(current - (current % WEEK_DAYS), cycle.length - WEEK_DAYS));
  const shown = isUnfolded ? cycle : cycle.slice(first, first + WEEK_DAYS);
  const unfold = html`<button class="link" aria-expanded=${isUnfolded} @click=${toggle}>
    ${isUnfolded ? texts.showLess : texts.showAll(cycle.length)}
  </button>`;
  const only = cycle.length === 1 ? cycle[0] : undefined;
  const strip = only
    ? single(only, snapshot, texts)
    : html`<ol class="strip ${shown.length > WEEK_DAYS ? 'long' : ''}" part="strip" aria-labelledby="rewards">
        ${shown.map((step) => tile(step, snapshot, texts))}
      </ol>`;
  const notes = [
    ...boostNotes(shown, snapshot, texts),
    ...(only ? [] : shown.map((step) => note(step, shown, snapshot, texts))),
  ].filter((found) => found !== nothing);
  return html`
    <div class="heading">
      <b id="rewards">${texts.strips[counterOf(snapshot)]}</b>${cycle.length > WEEK_DAYS ? unfold : nothing}
    </div>
    ${strip}
    ${
      notes.length > 0
        ? html`<ul class="notes">
            ${notes}
          </ul>`
        : nothing
    }
  `;
}
