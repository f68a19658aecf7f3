import type { MemberContext } from '@daymark/program';
import type { Member, Outcome } from '@daymark/rules';
import type { Position } from '../outbox/position';
import type { Placed } from '../redis/placement';

export interface Applied<T> {
  readonly outcome: T;
  /** The member's version afterwards. */
  readonly version: number;
  readonly isStored: boolean;
  /** Once MySQL holds the outbox up to here, it knows all that the outcome rests on. */
  readonly position: Position;
}

/** One request on its way through the fast path. */
export interface FastJob extends Placed {
  readonly context: MemberContext;
  /** Runs again whenever another thread or replica changed the member first. */
  readonly decide: (member: Member, version: number) => Outcome;
  readonly resolve: (applied: Applied<Outcome>) => void;
  readonly reject: (error: unknown) => void;
  /** Set at the first setback, on the monotonic clock. */
  giveUpAt?: number;
  /** The cold cache state under which MySQL was found not to know the user. */
  strangerUnder?: string;
  busy?: { readonly token: string; readonly since: number };
}
