/** Lets a library tell the readiness probe that a check-in can be accepted although Redis is away. */
export class Readiness {
  canQueueCheckIns: () => boolean = () => false;
}
