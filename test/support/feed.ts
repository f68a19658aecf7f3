import { Outbox } from '@daymark/member-store';

/** Every event of a program, once MySQL has all that Redis decided. */
export async function feedOf(service, program, limit = 1000) {
  await service.app.get(Outbox).flushAll();
  const events = [];
  for (let page = await program.get(`/events?limit=${limit}`); page.items.length > 0;) {
    events.push(...page.items);
    page = await program.get(`/events?limit=${limit}&cursor=${page.next}`);
  }
  return events;
}
