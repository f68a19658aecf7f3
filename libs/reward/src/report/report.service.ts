import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Database } from '@daymark/database';
import { Problem, sliceOf } from '@daymark/http';
import { Outbox } from '@daymark/member-store';
import { Programs, type Program } from '@daymark/program';
import {
  addDays,
  endOf,
  expiryInstant,
  expiryMonths,
  formatDay,
  lastDayOf,
  MINUTE_MS,
  span,
  type Day,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FLOWS, netOf, type Flow, type Total } from './flows';
import { ReportRepository } from './report.repository';
import type { Figures, PointsReport, PointsReportQuery } from './report.schemas';

/** A request that began before the day's end has been stored or has timed out by then. */
const CLOSING_MS = MINUTE_MS;
const FILLING_RETRY_SECONDS = 10;
const EXPIRY_WAIT_MS = 10_000;
const EXPIRY_POLL_MS = 100;

function notReady(detail: string, retryAfterSeconds: number): Problem {
  return new Problem(503, 'report_not_ready', detail, { retryAfterSeconds });
}

function refuseWhileClosing({ clock, now, rules }: Program, day: Day): void {
  const sinceEnd = now() - endOf(day, null, rules);
  if (clock !== null || sinceEnd < 0 || sinceEnd >= CLOSING_MS) return;
  const detail = `${formatDay(day)} has just ended, and its last requests may still be on their way.`;
  throw notReady(detail, Math.ceil((CLOSING_MS - sinceEnd) / 1000));
}

/** The day of the first expiry that has come and is not booked for every member yet. */
function dayOfOpenExpiry({ rules, now, expiredThrough }: Program): Day | undefined {
  const month = expiryMonths(expiredThrough, now(), rules).find((through) => {
    const instant = expiryInstant(through, rules);
    return expiredThrough < instant && instant <= now();
  });
  return month === undefined ? undefined : addDays(lastDayOf(month), 1);
}

/** Most readers of JSON would round a larger number without a word. */
function exactly(name: string, points: bigint): number {
  if (Number.isSafeInteger(Number(points))) return Number(points);
  throw new Problem(409, 'report_too_large', `"${name}" is ${points}, which a JSON number cannot hold exactly.`, {
    params: { figure: name, points: String(points) },
  });
}

function figuresOf(opening: bigint, totals: readonly Total[]): Figures {
  const sumOf = (wanted: Flow): bigint =>
    totals.reduce((sum, { flow, points }) => (flow === wanted ? sum + points : sum), 0n);
  const flows = Object.fromEntries(FLOWS.map((flow) => [flow, exactly(flow, sumOf(flow))])) as Record<Flow, number>;
  return { opening: exactly('opening', opening), ...flows, closing: exactly('closing', opening + netOf(totals)) };
}

@Injectable()
export class ReportService {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly programs: Programs,
    private readonly repository: ReportRepository,
  ) {}

  async report(program: Program, query: PointsReportQuery): Promise<PointsReport> {
    const { from, to } = query;
    await this.awaitBookings(program, to);
    const totals = await this.database.use((sql) => this.repository.upTo(sql, program.key, query));

    const opening = netOf(totals.filter(({ day }) => day < from));
    const within = totals.filter(({ day }) => day >= from);
    const byDay = groupBy(within, ({ day }) => day);
    let balance = opening;
    const days = span(from, to).map((day) => {
      const own = byDay.get(day) ?? [];
      const figures = figuresOf(balance, own);
      balance += netOf(own);
      return { day: formatDay(day), ...figures };
    });
    return { ...figuresOf(opening, within), ...sliceOf(days, query) };
  }

  /** Returns once the report has all that has been booked up to a day, or refuses. */
  private async awaitBookings(program: Program, through: Day): Promise<void> {
    this.database.failIfAway();
    if (await this.database.use((sql) => this.repository.isFilling(sql, program.key))) {
      const detail = "The program's fill_report job is adding the earlier entries. If it has failed, run a repair.";
      throw notReady(detail, FILLING_RETRY_SECONDS);
    }
    refuseWhileClosing(program, through);
    await this.awaitExpiry(program, through);
    await this.outbox.flushAll();
  }

  /** Today's figures may lack expiries that are still being booked. Those of a day that has ended may not. */
  private async awaitExpiry({ id }: Program, through: Day): Promise<void> {
    for (const deadline = performance.now() + EXPIRY_WAIT_MS; ;) {
      const program = await this.programs.get(id);
      const day = dayOfOpenExpiry(program);
      if (day === undefined || day > through) return;
      if (performance.now() >= deadline) {
        if (program.now() < endOf(day, null, program.rules)) return;
        throw notReady(`The expiries of ${formatDay(day)} are still being booked.`, FILLING_RETRY_SECONDS);
      }
      await sleep(EXPIRY_POLL_MS);
    }
  }
}
