import type { Schemas } from '@daymark/client';

export type Settings = Schemas['Settings'];
export type Rewards = Settings['rewards'];
export type Entry = Schemas['RewardEntry'];
export type Item = Settings['items'][string];
export type Weekday = Settings['weekStartsOn'];

export interface Goods {
  readonly item?: string;
  readonly freezes?: number;
  readonly makeUpCards?: number;
}

export interface Prize extends Goods {
  readonly points: number;
}

export const WEEKDAYS: readonly Weekday[] = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

export function settingsOf({ id, clock, ...settings }: Schemas['ProgramAnswer']): Settings {
  return settings;
}

export function hasGoods({ item, freezes, makeUpCards }: Goods): boolean {
  return (item ?? freezes ?? makeUpCards) !== undefined;
}

/** The codes of the items that the rewards give. */
export function itemsGiven({ cycle, newcomer, milestones, weekly, monthly }: Rewards): string[] {
  const daily = [...newcomer, ...cycle].flatMap((entry): Goods[] =>
    typeof entry === 'number' ? [] : 'oneOf' in entry ? entry.oneOf : [entry],
  );
  return [...new Set([...daily, ...milestones, ...weekly, ...monthly].flatMap(({ item }) => item ?? []))];
}

/** A code is the user's text, and may be `constructor`. */
export function itemOf(items: Settings['items'], code: string): Item {
  return (Object.hasOwn(items, code) ? items[code] : undefined) ?? {};
}

export function nameIn(language: string, name: Item['name']): string | undefined {
  return typeof name === 'object' ? (name[language] ?? Object.values(name)[0]) : name;
}
