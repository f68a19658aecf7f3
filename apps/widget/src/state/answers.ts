// What an answer tells is shown at once, and so stands even if the load after it fails.
import type { Answer, Schemas } from '@daymark/client';
import { REWARD_KINDS, type DayView, type Snapshot } from '../service/snapshot';
import { bonusesAt } from './prizes';

type Counted = Exclude<Answer<'checkIn'>, { status: 'queued' }>;

function marked({ days }: Snapshot, chosen: readonly string[], state: DayView['state']): DayView[] {
  return days.map((view) => (chosen.includes(view.day) ? { day: view.day, state } : view));
}

export function withCheckIn(snapshot: Snapshot, { day, member, reward }: Counted): Snapshot {
  const parts = reward?.parts ?? [{ kind: 'daily' as const, points: reward?.points ?? 0 }];
  const step = snapshot.cycle.find(({ state }) => state === 'today');
  const reached = step ? bonusesAt(step, snapshot) : [];
  const others = snapshot.ledger.filter((entry) => entry.day !== day || !REWARD_KINDS.includes(entry.kind));
  return {
    ...snapshot,
    member,
    cycle: snapshot.cycle.map((other) => (other === step ? { ...step, state: 'done', day } : other)),
    bonuses: snapshot.bonuses
      .filter((bonus) => !reached.includes(bonus))
      .map((bonus) => ({
        ...bonus,
        progress: bonus.by === 'streak' ? member.streak.current : bonus.progress + Number(!!step),
      })),
    days: marked(snapshot, [day], 'checked'),
    ledger: [...parts.map((part) => ({ ...part, id: '', day })).reverse(), ...others],
    repair: undefined,
  };
}

export function withPurchase(
  snapshot: Snapshot,
  madeUp: readonly string[],
  { entry, member }: Schemas['EntryAnswer'],
): Snapshot {
  if (madeUp.length === 0) return { ...snapshot, member };
  const ledger = [entry, ...snapshot.ledger.filter(({ id }) => id !== entry.id)];
  return { ...snapshot, member, days: marked(snapshot, madeUp, 'made_up'), ledger, repair: undefined };
}
