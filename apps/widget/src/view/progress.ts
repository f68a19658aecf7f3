import { html, nothing, type TemplateResult } from 'lit';
import { DAY_MS } from '../dates';
import { missedDays, type Bonus, type Snapshot } from '../service/snapshot';
import { hasGoods } from '../state/prizes';
import type { Texts } from '../texts/english';
import { prizesText } from '../texts/wording';
import { picture } from './prize';

const BONUSES_SHOWN = 3;

function meter(label: string, aside: unknown, done: number, target: number): TemplateResult {
  const shown = Math.min(done, target);
  return html`<div class="meter">
    <span>${label}</span> <b>${aside}</b>
    <span class="bar"
      ><i class="track" .style=${`background-size: ${(100 * shown) / target}%`}></i
      ><small>${shown}/${target}</small></span
    >
  </div>`;
}

export function goalMeter({ member: { goal }, program }: Snapshot, texts: Texts): TemplateResult | typeof nothing {
  if (!goal) return nothing;
  const aside = goal.done >= goal.days ? texts.goalMet : texts.goalLacks(goal.days - goal.done);
  return html`<div part="goal">${meter(texts.goal(program.streakBy.period), aside, goal.done, goal.days)}</div>`;
}

/** A week's or a month's bonus that no check-ins and make-ups could still reach is no promise to make. */
function isWithinReach({ target, progress, until }: Bonus, snapshot: Snapshot): boolean {
  const { today, checkedInToday, makeUpsLeft } = snapshot.member;
  if (until === undefined) return true;
  const daysLeft = (Date.parse(until) - Date.parse(today)) / DAY_MS + Number(!checkedInToday);
  return target - progress <= daysLeft + Math.min(makeUpsLeft, missedDays(snapshot).length);
}

/** The next freeze that the streak's length earns. */
function nextFreeze({ member, program: { freezes } }: Snapshot): Bonus[] {
  const [{ earnEvery, max }, progress] = [freezes, member.streak.current];
  if (earnEvery === null || member.freezes >= max) return [];
  const target = progress + earnEvery - (progress % earnEvery);
  return [{ kind: 'milestone', by: 'streak', target, progress, points: 0, freezes: 1 }];
}

export function bonusList(snapshot: Snapshot, texts: Texts): TemplateResult | typeof nothing {
  const rows = [...snapshot.bonuses, ...nextFreeze(snapshot)]
    .filter((bonus) => isWithinReach(bonus, snapshot) && (bonus.points > 0 || hasGoods(bonus)))
    .sort((a, b) => a.target - a.progress - (b.target - b.progress))
    .slice(0, BONUSES_SHOWN)
    .map((bonus) => {
      const { by, target, progress } = bonus;
      const label = by === 'streak' ? texts.inARow(target, snapshot.program.streakBy.period) : texts.daysIn(target, by);
      const prize = html`${hasGoods(bonus) ? picture([bonus], snapshot) : nothing}
      ${prizesText([bonus], snapshot, texts)}`;
      return meter(label, prize, progress, target);
    });
  if (rows.length === 0) return nothing;
  return html`<div part="bonuses" role="group" aria-labelledby="bonuses">
    <div class="heading"><b id="bonuses">${texts.bonuses}</b></div>
    ${rows}
  </div>`;
}
