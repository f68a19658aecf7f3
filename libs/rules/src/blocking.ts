import type { Member } from './member';
import { Refusal } from './refusal';

export function isBlocked({ blockedAt }: Member): boolean {
  return blockedAt !== null;
}

export function refuseBlocked(member: Member): void {
  if (isBlocked(member)) throw new Refusal('member_blocked', 'The member is blocked.');
}
