import type { UserId } from '@daymark/rules';

export const AUDIT_ACTIONS = [
  'program.created',
  'program.removed',
  'settings.changed',
  'key.created',
  'key.revoked',
  'webhook.created',
  'webhook.changed',
  'webhook.removed',
  'job.started',
  'import.started',
  'export.started',
  'excuse.created',
  'excuse.withdrawn',
  'entry.refunded',
  'member.exported',
  'member.blocked',
  'member.unblocked',
  'member.merged',
  'member.erased',
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

/** Something that was done, for the audit log. Its details are plain JSON, with no secret and no user id. */
export interface Deed {
  /** The name of the caller's key. */
  readonly by: string;
  readonly action: AuditAction;
  readonly program?: { readonly id: string };
  readonly details?: object;
}

/** Something done to a member. An erasure takes the ids and the details out of the log. */
export interface MemberDeed {
  readonly action: AuditAction;
  readonly details?: { readonly from?: UserId } & Readonly<Record<string, unknown>>;
}

/**
 * Has `MemberStore.transact` put a step on record, in the step's own transaction. A step that is refused or changes
 * nothing, such as a repeat, leaves no record. `details.from` is the one place for a second user's id.
 */
export function audited<Context extends object>(
  context: Context,
  action: AuditAction,
  details?: MemberDeed['details'],
): Context & { deed: MemberDeed } {
  return { ...context, deed: { action, details } };
}
