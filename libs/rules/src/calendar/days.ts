import { remember } from '../remember';

declare const brand: unique symbol;

/** A calendar date, counted in days from 1970-01-01. */
export type Day = number & { readonly [brand]: 'Day' };
/** A calendar month, counted in months from January of year 0. */
export type Month = number & { readonly [brand]: 'Month' };
export type UserId = string & { readonly [brand]: 'UserId' };

/** Both ends are included. */
export interface DayRange {
  readonly from: Day;
  readonly to: Day;
}

export const MINUTE_MS = 60_000;
export const DAY_MS = 86_400_000;
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

export function addDays(day: Day, count: number): Day {
  return (day + count) as Day;
}

export function addMonths(month: Month, count: number): Month {
  return (month + count) as Month;
}

export const monthOf = remember((day: Day): Month => {
  const date = new Date(day * DAY_MS);
  return (date.getUTCFullYear() * 12 + date.getUTCMonth()) as Month;
});

export const firstDayOf = remember(
  (month: Month): Day => (Date.UTC(Math.floor(month / 12), month % 12) / DAY_MS) as Day,
);

export function lastDayOf(month: Month): Day {
  return addDays(firstDayOf(addMonths(month, 1)), -1);
}

export function decemberOf(month: Month): Month {
  return addMonths(month, 11 - (month % 12));
}

/** 0 is Monday. */
export function weekdayOf(day: Day): number {
  return (((day + 3) % 7) + 7) % 7;
}

/** Every day, or every month, from the first to the last. */
export function span<T extends Day | Month>(first: T, last: T): T[] {
  const all: T[] = [];
  for (let next: number = first; next <= last; next++) all.push(next as T);
  return all;
}

export function earlier<T extends Day | Month>(a: T, b: T): T {
  return a < b ? a : b;
}

export function later<T extends Day | Month>(a: T, b: T): T {
  return a > b ? a : b;
}

/** Takes a valid `YYYY-MM-DD`. */
export function parseDay(text: string): Day {
  return (Date.parse(text) / DAY_MS) as Day;
}

/** Takes a valid `YYYY-MM`. */
export function parseMonth(text: string): Month {
  return monthOf(parseDay(`${text}-01`));
}

export const formatDay = remember((day: Day): string => new Date(day * DAY_MS).toISOString().slice(0, 10));

export function formatMonth(month: Month): string {
  return formatDay(firstDayOf(month)).slice(0, 7);
}
