/** A place in one partition's outbox. Offsets can be compared only within a term. */
export interface Position {
  readonly partition: number;
  readonly term: number;
  readonly offset: number;
}
