import { CONFIG, type Config } from '@daymark/common';
import { Problem } from '@daymark/http';
import { Inject, Injectable } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { RateLimit } from './rate-limit';

/** The limits live in this process, so that a check-in needs no further trip to Redis. */
@Injectable()
export class Limits {
  private readonly userRequests: RateLimit;
  private readonly failedSignIns: RateLimit;

  constructor(@Inject(CONFIG) config: Config) {
    this.userRequests = new RateLimit(config.DAYMARK_USER_REQUESTS_PER_MINUTE);
    this.failedSignIns = new RateLimit(config.DAYMARK_FAILED_SIGN_INS_PER_MINUTE);
  }

  countUserRequest(member: string): void {
    refuseFor(this.userRequests.take(member), 'This user has sent too many requests.');
  }

  countFailedSignIn(address: string): void {
    refuseFor(this.failedSignIns.take(networkOf(address)), 'This address has sent too many bad credentials.');
  }
}

function refuseFor(retryAfterSeconds: number, detail: string): void {
  if (retryAfterSeconds > 0) throw new Problem(429, 'rate_limited', detail, { retryAfterSeconds });
}

/** One IPv6 client can use a whole /64. What a proxy forwards may be no address at all. */
function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'unknown';
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6 ? parsed.parts.slice(0, 4).join(':') : parsed.toString();
}
