import type { Calendar } from './calendar';
import { addDays, firstDayOf, lastDayOf, monthOf, span, weekdayOf, type Day, type DayRange, type Month } from './days';

export function weekOf(day: Day, { weekStart }: Calendar): DayRange {
  const from = addDays(day, -((weekdayOf(day) - weekStart + 7) % 7));
  return { from, to: addDays(from, 6) };
}

export function monthAround(day: Day): DayRange {
  return { from: firstDayOf(monthOf(day)), to: lastDayOf(monthOf(day)) };
}

/** The day, week or month by which streaks go. */
export function periodOf(day: Day, calendar: Calendar): DayRange {
  const { period } = calendar.streakBy;
  return period === 'day' ? { from: day, to: day } : period === 'week' ? weekOf(day, calendar) : monthAround(day);
}

export function periodAfter(day: Day, calendar: Calendar): DayRange {
  return periodOf(addDays(periodOf(day, calendar).to, 1), calendar);
}

export function isDaily({ streakBy }: Calendar): boolean {
  return streakBy.period === 'day';
}

/** The months that a range reaches into. */
export function monthsWithin({ from, to }: DayRange): Month[] {
  return span(monthOf(from), monthOf(to));
}
