import { html, nothing, type TemplateResult } from 'lit';
import { addDays, DAY_MS } from '../dates';
import { WEEK_DAYS, type Snapshot } from '../service/snapshot';
import type { Card } from '../state/card';
import { paidOn, prizesAt, sumOf, type Prize } from '../state/prizes';
import type { Texts } from '../texts/english';
import { daysText, failureText, prizesText } from '../texts/wording';

function earnedText({ earnedFreezes }: Card, snapshot: Snapshot, texts: Texts): string {
  const { today, checkedInToday } = snapshot.member;
  if (!checkedInToday) return '';
  const step = snapshot.cycle.find(({ day, paid }) => day === today && paid !== undefined);
  const prizes: Prize[] = step ? prizesAt(step, snapshot) : paidOn(today, snapshot);
  const byStreak = { freezes: Math.max(0, earnedFreezes - sumOf(prizes, 'freezes')) };
  const words = prizesText([...prizes, byStreak], snapshot, texts);
  return words && texts.earned(words);
}

/** The make-ups that were made today, with what they brought. */
function madeUpText(snapshot: Snapshot, texts: Texts): string {
  const dayStart = Date.parse(snapshot.member.nextDayAt) - DAY_MS;
  const made = snapshot.ledger.filter(({ kind, at = '' }) => kind === 'make_up' && Date.parse(at) >= dayStart);
  const inRanges = snapshot.days
    .filter(({ day, state }) => state === 'made_up' && made.some(({ from = '', to = '' }) => from <= day && day <= to))
    .map(({ day }) => day);
  const days = [...new Set([...made.map(({ day }) => day), ...inRanges])].sort();
  const prizes = days.flatMap((day) => paidOn(day, snapshot));
  return days.length > 0 ? texts.madeUp(daysText(days, texts), prizesText(prizes, snapshot, texts)) : '';
}

/** The freezes used since the member's last visit. A week's or a month's may lie before that visit. */
function frozenText({ days, member: { today, goal } }: Snapshot, texts: Texts): string {
  const lastVisit = days.findLast(({ day, state }) => state === 'checked' && day < today)?.day ?? '';
  const isNews = (day: string): boolean =>
    day > lastVisit || (goal !== null && lastVisit < goal.from && day >= addDays(goal.from, -WEEK_DAYS));
  const frozen = days.filter(({ day, state }) => state === 'frozen' && isNews(day)).map(({ day }) => day);
  return frozen.length > 0 ? texts.frozen(daysText(frozen, texts), frozen.length) : '';
}

function newsOf(card: Card | undefined, texts: Texts): string[] {
  if (!card?.snapshot) return card?.trouble ? [] : [texts.loading];
  const { snapshot } = card;
  if (card.isOutdated) return [];
  return [
    card.isQueued ? texts.queued : snapshot.member.stale ? texts.stale : '',
    snapshot.member.blocked && !card.refusal ? texts.failures.member_blocked : '',
    earnedText(card, snapshot, texts),
    madeUpText(snapshot, texts),
    card.hasBoughtFreeze ? texts.freezeBought : '',
    frozenText(snapshot, texts),
  ].filter(Boolean);
}

export function status(card: Card | undefined, texts: Texts): TemplateResult {
  return html`<div class="status" role="status">${newsOf(card, texts).map((line) => html`<p>${line}</p>`)}</div>`;
}

/** Says what went wrong, and what becomes of the user's request. */
export function failure(card: Card, texts: Texts): TemplateResult | typeof nothing {
  const { refusal, trouble, errands } = card;
  if (!refusal && !trouble) return nothing;
  const waiting = errands.size > 0 ? [...errands.keys()] : card.schedule.willRetry ? (['load'] as const) : [];
  const sentences = [
    refusal && failureText(refusal, texts),
    ...(trouble ? [failureText(trouble, texts), ...waiting.map((kind) => texts.unanswered[kind])] : []),
  ];
  const retry = html`<button aria-busy=${card.isBusy} @click=${() => card.isBusy || card.load()}>
    ${texts.retry}
  </button>`;
  return html`<p class="failure"><span role="alert">${texts.join(sentences)}</span>${trouble ? retry : nothing}</p>`;
}
