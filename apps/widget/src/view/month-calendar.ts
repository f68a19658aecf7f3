import { html, nothing, type TemplateResult } from 'lit';
import { addDays, addMonths, monthOf } from '../dates';
import { isInWindow, type DayView, type Snapshot } from '../service/snapshot';
import type { Texts } from '../texts/english';
import { dateText, daysText } from '../texts/wording';
import { icon } from './icons';

/** In the order of `getUTCDay`. */
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];

export interface CalendarActions {
  readonly show: (month: string) => void;
  readonly offerMakeUp: (day: string) => void;
}

/** A day before the member's first is missed too, but no fault of theirs. Nor is any one day under a goal. */
function stateShown({ day, state, willBeExcused }: DayView, { member }: Snapshot): DayView['state'] {
  if (willBeExcused) return 'excused';
  return state === 'missed' && (member.goal || member.firstDay === null || day < member.firstDay) ? 'open' : state;
}

/** Under a goal, a day of an earlier period does nothing for a streak that needs no repair. */
function isWorthMakingUp(view: DayView, snapshot: Snapshot): boolean {
  const { member, repair } = snapshot;
  return isInWindow(view, snapshot) && (!member.goal || view.day >= member.goal.from || repair !== undefined);
}

function canMakeUp(view: DayView, snapshot: Snapshot): boolean {
  return isWorthMakingUp(view, snapshot) && snapshot.member.makeUpsLeft > 0 && !snapshot.member.blocked;
}

/** How many make-ups are left, and where the days to use them on are. */
function hints(
  days: readonly DayView[],
  month: string,
  snapshot: Snapshot,
  texts: Texts,
  actions: CalendarActions,
): TemplateResult | typeof nothing {
  const { makeUpsLeft, blocked, today } = snapshot.member;
  const earlier =
    month === monthOf(today)
      ? snapshot.days.filter((view) => view.day < month && isWorthMakingUp(view, snapshot)).map(({ day }) => day)
      : [];
  const hasOwn = days.some((view) => isWorthMakingUp(view, snapshot));
  if (blocked || (!hasOwn && earlier.length === 0)) return nothing;
  if (makeUpsLeft === 0) return html`<p class="hint">${texts.failures.make_up_limit}</p>`;
  const back = html`<button class="link" @click=${() => actions.show(addMonths(month, -1))}>
    ${texts.missedEarlier(daysText(earlier, texts))}
  </button>`;
  return html`${earlier.length > 0 ? back : nothing}
    <p class="hint">${texts.join([hasOwn ? texts.makeUpHint : '', texts.makeUpsLeft(makeUpsLeft)])}</p>`;
}

function cell(view: DayView | null, snapshot: Snapshot, texts: Texts, actions: CalendarActions): TemplateResult {
  if (!view) return html`<td></td>`;
  const { day } = view;
  const [number, state] = [Number(day.slice(8)), stateShown(view, snapshot)];
  if (canMakeUp(view, snapshot)) {
    const label = texts.makeUp(dateText(day, texts));
    return html`<td>
      <button class="day" data-day=${day} aria-label=${label} @click=${() => actions.offerMakeUp(day)}>
        ${number}
      </button>
    </td>`;
  }
  const badge = state === 'frozen' || state === 'made_up' || state === 'excused' ? icon(state) : nothing;
  return html`<td aria-current=${day === snapshot.member.today ? 'date' : nothing}>
    <span class="day ${state}" title=${texts.states[state]}>${number}${badge}</span
    ><span class="spoken">${texts.states[state]}</span>
  </td>`;
}

export function monthCalendar(
  snapshot: Snapshot,
  otherMonth: readonly DayView[] | undefined,
  texts: Texts,
  actions: CalendarActions,
): TemplateResult {
  const { member, program } = snapshot;
  const month = monthOf(otherMonth?.[0]?.day ?? member.today);
  const known = snapshot.days.filter(({ day }) => monthOf(day) === month);
  const days = known.length > 0 ? known : (otherMonth ?? []);
  const blanks = (new Date(month).getUTCDay() + 7 - WEEKDAYS.indexOf(program.weekStartsOn)) % 7;
  const cells = [...Array<null>(blanks).fill(null), ...days];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) => cells.slice(7 * week, 7 * week + 7));
  // A button that is really disabled would lose the keyboard's focus.
  const turn = (count: -1 | 1, isAtEnd: boolean): TemplateResult =>
    html` <button
      class="round"
      aria-label=${count < 0 ? texts.previousMonth : texts.nextMonth}
      aria-disabled=${isAtEnd}
      @click=${() => isAtEnd || actions.show(addMonths(month, count))}
    >
      ${icon(count < 0 ? 'left' : 'right')}
    </button>`;
  const weekday = (day: string): TemplateResult =>
    html`<th scope="col" aria-label=${dateText(day, texts, { weekday: 'long' })}>
      ${dateText(day, texts, { weekday: 'narrow' })}
    </th>`;

  return html`
    <div class="calendar" part="calendar">
      <div class="month">
        ${turn(-1, month <= monthOf(member.firstDay ?? member.today))}
        <b id="month" aria-live="polite">${dateText(month, texts, { year: 'numeric', month: 'long' })}</b>
        ${turn(1, month >= monthOf(member.today))}
      </div>
      <table aria-labelledby="month">
        <thead>
          <tr>
            ${WEEKDAYS.map((_, column) => weekday(addDays(month, column - blanks)))}
          </tr>
        </thead>
        <tbody>
          ${weeks.map(
            (week) =>
              html`<tr>
                ${week.map((view) => cell(view, snapshot, texts, actions))}
              </tr>`,
          )}
        </tbody>
      </table>
      ${hints(days, month, snapshot, texts, actions)}
    </div>
  `;
}
