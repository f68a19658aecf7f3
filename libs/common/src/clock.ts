/** The time that the rules obey. Time-outs and leases use the real time. */
export class Clock {
  now(): number {
    return Date.now();
  }
}
