/** A place in one partition's outbox. Offsets can be compared only within a term. */
export interface Position {
  readonly partition: number;
  readonly term: number;
  readonly offset: number;
}

/** What MySQL holds of a partition. */
export interface Cursor extends Position {
  /** How many transactions of the slow path it has had. */
  readonly commits: number;
  /** MySQL has gone back in time, and may still be behind on any member. */
  readonly isRecovering: boolean;
}
