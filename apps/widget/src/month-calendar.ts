import { html, nothing, type TemplateResult } from 'lit';
import { icon } from './icons';
import type { Snapshot } from './session';
import { dateText, type Texts } from './texts';

const DAY_MS = 86_400_000;
/** A week that begins on a Monday. */
const WEEK = ['01', '02', '03', '04', '05', '06', '07'].map((day) => `2024-01-${day}`);

type DayView = Snapshot['calendar']['days'][number];

export interface CalendarActions {
  readonly show: (month: string) => void;
  readonly offerMakeUp: (day: string) => void;
}

function monthAfter(month: string, count: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 7);
}

/** A day before the member's first is missed too, but no fault of theirs. */
function stateShown({ day, state, willBeExcused }: DayView, { member }: Snapshot): DayView['state'] {
  if (willBeExcused) return 'excused';
  return state === 'missed' && (member.firstDay === null || day < member.firstDay) ? 'open' : state;
}

function canMakeUp(view: DayView, snapshot: Snapshot): boolean {
  const { windowDays, maxPerMonth } = snapshot.program.makeUp;
  const age = (Date.parse(snapshot.member.today) - Date.parse(view.day)) / DAY_MS;
  return stateShown(view, snapshot) === 'missed' && maxPerMonth > 0 && age <= windowDays;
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

export function monthCalendar(snapshot: Snapshot, texts: Texts, actions: CalendarActions): TemplateResult {
  const {
    calendar: { month, days },
    member,
  } = snapshot;
  const cells = [...Array<null>((new Date(month).getUTCDay() + 6) % 7).fill(null), ...days];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) => cells.slice(7 * week, 7 * week + 7));
  // A button that is really disabled would lose the keyboard's focus.
  const turn = (count: -1 | 1, isAtEnd: boolean): TemplateResult =>
    html` <button
      class="round"
      aria-label=${count < 0 ? texts.previousMonth : texts.nextMonth}
      aria-disabled=${isAtEnd}
      @click=${() => isAtEnd || actions.show(monthAfter(month, count))}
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
        ${turn(-1, month <= (member.firstDay ?? member.today).slice(0, 7))}
        <b id="month" aria-live="polite">${dateText(month, texts, { year: 'numeric', month: 'long' })}</b>
        ${turn(1, month >= member.today.slice(0, 7))}
      </div>
      <table aria-labelledby="month">
        <thead>
          <tr>
            ${WEEK.map(weekday)}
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
      ${days.some((view) => canMakeUp(view, snapshot)) ? html`<p class="hint">${texts.makeUpHint}</p>` : nothing}
    </div>
  `;
}
