export const REFUSAL_CODES = [
  'program_closed',
  'member_blocked',
  'in_the_future',
  'too_late',
  'not_today',
  'day_not_missed',
  'make_up_limit',
  'no_card',
  'nothing_to_repair',
  'price_changed',
  'freeze_limit',
  'excuse_limit',
  'insufficient_points',
  'not_refundable',
  'refund_exceeds_entry',
  'points_limit',
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** The rules say no, and nothing has changed. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly params?: Readonly<Record<string, string | number>>,
  ) {
    super(message);
  }
}

/** The member was settled under a later edition of the calendar than the caller has read. */
export class CalendarOutdated extends Error {}

/** The rule cannot be applied to a member who holds only recent months. Apply it to the whole history. */
export class NeedsHistory extends Error {
  constructor() {
    // Every late check-in throws one, and a stack would cost more than its rule.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super();
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The change would give an item that has a stock. Apply it again with `stockLeft`. */
export class NeedsStock extends NeedsHistory {}
