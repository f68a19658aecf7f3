import { Programs, type Program } from '@daymark/program';
import { Injectable, type Provider } from '@nestjs/common';
import { InjectMetric, makeCounterProvider } from '@willsoto/nestjs-prometheus';
import type { Counter } from 'prom-client';
import type { Total } from './flows';

const ISSUED = 'points_issued_total';
const SPENT = 'points_spent_total';

export const POINT_METRICS: Provider[] = [
  makeCounterProvider({ name: ISSUED, help: 'Points paid, granted or imported', labelNames: ['program'] }),
  makeCounterProvider({ name: SPENT, help: 'Points spent, also on freezes and make-ups', labelNames: ['program'] }),
];

/** Sandboxes are left out. */
@Injectable()
export class PointMetrics {
  constructor(
    programs: Programs,
    @InjectMetric(ISSUED) private readonly issued: Counter,
    @InjectMetric(SPENT) private readonly spent: Counter,
  ) {
    // Prometheus sees no rise in a series' first value, so each is there from the start.
    for (const counter of [issued, spent]) {
      const collect = (): void => {
        for (const { id, clock } of programs.all()) if (clock === null) counter.inc({ program: id }, 0);
      };
      Object.assign(counter, { collect });
    }
  }

  count({ id, clock }: Program, totals: readonly Total[]): void {
    if (clock !== null) return;
    for (const { flow, points } of totals) {
      if (flow === 'issued' || flow === 'spent') this[flow].inc({ program: id }, Number(points));
    }
  }
}
