import { DaymarkError, type Client } from '@daymark/client';
import { addDays, formatDay, type Day } from '@daymark/rules';

/** The members whose pages are worth a look. */
export const CAST = { refunded: 'ada', merged: 'bo', blocked: 'script-77' };
const GUEST = 'guest-4821';
const GUEST_DAYS = 3;
const OUTAGE_DAYS_AGO = 12;

/** Who checks in beside the town: a script that never misses, and a guest who is about to sign in. */
export function strangers(daysLeft: number): string[] {
  return daysLeft < GUEST_DAYS ? [CAST.blocked, GUEST] : [CAST.blocked];
}

export function unlessRefused(error: unknown): undefined {
  if (error instanceof DaymarkError && (error.code === 'program_not_found' || error.status === 409)) return undefined;
  throw error;
}

/** One of the things that happen after a missed day, so that ledgers have some of each. */
export async function mend(client: Client, member: { program: string; userId: string }, today: Day): Promise<void> {
  const day = formatDay(addDays(today, -1));
  const remedies = [
    (): Promise<unknown> => client.makeUp({ ...member, body: { day } }),
    (): Promise<unknown> => client.addFreeze(member),
    (): Promise<unknown> =>
      client.addExcuse({ ...member, body: { from: day, to: day, reason: 'The app would not open' } }),
    (): Promise<unknown> => client.changePoints({ ...member, body: { amount: -40, reason: 'Redeemed in the shop' } }),
  ];
  await remedies[today % remedies.length]?.().catch(unlessRefused);
}

/** A day at the support desk. */
export async function workAtTheDesk(client: Client, program: string, today: Day): Promise<void> {
  const buyer = { program, userId: CAST.refunded };
  await client.changePoints({ ...buyer, body: { amount: 200, reason: 'Thanks for your feedback' } });
  const { entry } = await client.changePoints({ ...buyer, body: { amount: -150, reason: 'Two mugs' } });
  const refund = { amount: 75, reason: 'One mug arrived broken', note: 'Ticket 4711' };
  await client.refundEntry({ ...buyer, entryId: entry.id, body: refund });
  await client.mergeMember({ program, userId: CAST.merged, body: { from: GUEST } });
  await client.blockMember({ program, userId: CAST.blocked, body: { reason: 'Checks in by script' } });
  const day = formatDay(addDays(today, -OUTAGE_DAYS_AGO));
  await client.excuseEveryone({ program, body: { from: day, to: day, reason: 'Our sign-in was down in the evening' } });
}
