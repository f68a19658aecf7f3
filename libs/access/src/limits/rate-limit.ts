import { MINUTE_MS } from '@daymark/rules';
import { LRUCache } from 'lru-cache';

interface Bucket {
  left: number;
  countedAt: number;
}

/**
 * A bucket for each client, which holds a minute's amount and refills evenly. It is synchronous, and forgets the
 * client that has been quiet for longest once it holds `maxClients`.
 */
export class RateLimit {
  private readonly buckets: LRUCache<string, Bucket>;

  constructor(
    private readonly perMinute: number,
    maxClients = 50_000,
  ) {
    this.buckets = new LRUCache({ max: maxClients });
  }

  /** Counts a request and returns 0, or refuses it and returns the seconds to wait. A refusal uses nothing up. */
  take(client: string, now = performance.now()): number {
    let bucket = this.buckets.get(client);
    if (!bucket) this.buckets.set(client, (bucket = { left: this.perMinute, countedAt: now }));
    bucket.left = Math.min(this.perMinute, bucket.left + ((now - bucket.countedAt) * this.perMinute) / MINUTE_MS);
    bucket.countedAt = now;
    if (bucket.left < 1) return Math.ceil(((1 - bucket.left) * 60) / this.perMinute);
    bucket.left -= 1;
    return 0;
  }
}
