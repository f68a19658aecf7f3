import { truncateSync } from 'node:fs';
import type { Replica } from './replica';

const POLL_MS = 25;

/** Tells from the journal folders how far MySQL has come. */
export class JournalWatch {
  /** Every journal file from before this time is gone, so MySQL must hold what was acknowledged by then. */
  storedBefore = performance.now();
  private awaited = { since: this.storedBefore, files: [] };
  private readonly timer: NodeJS.Timeout;

  /** Without `replay`, it empties each file before the service can read it. */
  constructor(replicas: readonly Replica[], replay: boolean) {
    this.timer = setInterval(() => {
      const files = replicas.flatMap((replica) => replica.journalFiles());
      if (!replay) files.forEach(empty);
      if (this.awaited.files.some((file) => files.includes(file))) return;
      this.storedBefore = this.awaited.since;
      this.awaited = { since: performance.now(), files };
    }, POLL_MS);
  }

  stop() {
    clearInterval(this.timer);
  }
}

function empty(file: string) {
  try {
    truncateSync(file);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}
