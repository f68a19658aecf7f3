const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Turns Ctrl-C and its like into a signal, so that the work can clean up. Resolves to false if that ended it. */
export async function runStoppable(work: (stop: AbortSignal) => Promise<void>): Promise<boolean> {
  const stop = new AbortController();
  // A repeated signal changes nothing: npm passes on the Ctrl-C that the terminal has already delivered.
  for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort());
  // A closed terminal or pipe must not cut the shutdown short.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await work(stop.signal);
    return true;
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
    return false;
  }
}
