import type { Counter } from 'prom-client';

interface Series {
  readonly labels: Record<string, string | number>;
  count: number;
}

const seriesOf = new WeakMap<Counter, Series[]>();

/** One series of a counter as a plain number, which is handed over at each scrape. `inc` hashes its labels every time. */
export function hotSeries(counter: Counter, labels: Series['labels']): { count: number } {
  const all = seriesOf.get(counter) ?? [];
  seriesOf.set(counter, all);
  const collect = (): void => {
    for (const series of all) {
      counter.inc(series.labels, series.count);
      series.count = 0;
    }
  };
  Object.assign(counter, { collect });
  const series = { labels, count: 0 };
  all.push(series);
  return series;
}
