import type { Clients } from './clients';
import type { History } from './history';
import type { JournalWatch } from './journal-watch';
import { dateOf } from './scenario';

const POLL_MS = 700;

/** Keeps asking for the report of the days that have ended, as an accountant would, and writes down the answers. */
export class ReportWatch {
  /** When each day was seen to have ended. */
  private readonly endedAt: number[] = [];
  private isAsking = false;
  private isStopped = false;
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly clients: Clients,
    private readonly programPath: string,
    private readonly history: History,
    private readonly journals: JournalWatch,
  ) {
    this.timer = setInterval(() => {
      while (this.endedAt.length < clients.endedDays) this.endedAt.push(performance.now());
      if (this.isAsking || this.endedAt.length === 0) return;
      this.isAsking = true;
      void this.ask().finally(() => (this.isAsking = false));
    }, POLL_MS);
  }

  /** An answer that is on its way can wait ten seconds for an expiry, and is dropped. */
  stop() {
    this.isStopped = true;
    clearInterval(this.timer);
  }

  private async ask() {
    const { reports, badAnswers } = this.history;
    const available = this.clients.available();
    const settledDays = this.endedAt.filter((at) => at < this.journals.storedBefore).length;
    const path = `${this.programPath}/stats/points?from=${dateOf(0)}&to=${dateOf(this.endedAt.length - 1)}`;
    const answer = await available[reports.length % available.length]?.send('GET', path);
    if (!answer || answer.status === 503 || this.isStopped) return;
    if (answer.status === 200) reports.push({ days: answer.body.items, settledDays });
    else badAnswers.push(`The report was answered ${JSON.stringify(answer)}`);
  }
}
