export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

function format(value: number): string {
  return value.toLocaleString('en-US', value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

/** Prints one line of results, with a verdict where the figure has a goal. */
export function report(measure: string, value: number, goal?: { atLeast: number } | { atMost: number }): void {
  let verdict = '';
  if (goal) {
    const [holds, bound] =
      'atLeast' in goal ? [value >= goal.atLeast, `≥ ${goal.atLeast}`] : [value <= goal.atMost, `≤ ${goal.atMost}`];
    verdict = `  ${holds ? 'holds' : 'MISSES'} ${bound}`;
  }
  console.log(`${measure.padEnd(72)}${format(value).padStart(12)}${verdict}`);
}

/** Takes each measurement in turn, round after round, so that a slow minute hits them all alike. Returns the medians. */
export async function inRounds<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const series = Object.entries<() => Promise<number>>(measurements).map(([name, measure]) => ({
    name,
    measure,
    values: [] as number[],
  }));
  for (let round = 1; round <= rounds; round++) {
    for (const { measure, values } of series) values.push(await measure());
    console.error(
      `  round ${round}: ${series.map(({ name, values }) => `${name} ${format(values.at(-1) ?? NaN)}`).join(', ')}`,
    );
  }
  return Object.fromEntries(series.map(({ name, values }) => [name, median(values)])) as Record<Name, number>;
}
