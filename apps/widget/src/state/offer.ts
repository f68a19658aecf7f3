import type { Schemas } from '@daymark/client';
import type { Client } from '../service/session';
import type { Snapshot } from '../service/snapshot';
import type { Who } from '../service/token';

export type Wish = { readonly kind: 'freeze' | 'repair' } | { readonly kind: 'make-up'; readonly day: string };
export type PayWith = 'points' | 'card';

/** A purchase that waits for the user's word. It is bought at this price or not at all, and once under its key. */
export type Offer = Wish & { readonly days: readonly string[]; readonly price: number; readonly key: string };

export function offerFor(wish: Wish, { program, repair }: Snapshot): Offer | undefined {
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  if (wish.kind === 'make-up') return { ...wish, days: [wish.day], price: program.makeUp.price, key };
  if (wish.kind === 'freeze') return { ...wish, days: [], price: program.freezes.price, key };
  return repair && { ...wish, days: repair.days, price: repair.price, key };
}

export function buy(client: Client, who: Who, offer: Offer, payWith: PayWith): Promise<Schemas['EntryAnswer']> {
  const [{ price }, once] = [offer, { idempotencyKey: offer.key }];
  if (offer.kind === 'make-up') return client.makeUp({ ...who, body: { day: offer.day, payWith, price } }, once);
  if (offer.kind === 'freeze') return client.addFreeze({ ...who, body: { price } }, once);
  return client.repairStreak({ ...who, body: { payWith, price } }, once);
}
