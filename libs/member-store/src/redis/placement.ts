import { crc32 } from 'node:zlib';
import { PARTITION_COUNT } from '@daymark/redis';
import type { UserId } from '@daymark/rules';

/** With 16 partitions, 65,536 hashes: each stays a compact listpack up to about 28 million members. */
export const BUCKET_COUNT = 4096;

export interface Placed {
  readonly userId: UserId;
  readonly partition: number;
  readonly bucket: number;
}

/** CRC-32, because MySQL can compute it too. */
export function place(userId: UserId): Placed {
  const hash = crc32(userId);
  return { userId, partition: hash % PARTITION_COUNT, bucket: Math.floor(hash / PARTITION_COUNT) % BUCKET_COUNT };
}
