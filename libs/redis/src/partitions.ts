/** Fixed for good: it decides where every member's record is. */
export const PARTITION_COUNT = 16;
export const PARTITIONS: readonly number[] = Array.from({ length: PARTITION_COUNT }, (_, partition) => partition);

/** Hash tags whose Cluster slots lie evenly, one in the middle of each sixteenth of the slot range. */
export const HASH_TAGS: readonly string[] = '18 5x dj 3r d2 pv uh iy ly h9 uv q6 9s 5f dt ha'.split(' ');
