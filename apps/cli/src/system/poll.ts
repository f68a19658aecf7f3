import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MS = 50;

/** Resolves to whether `condition` came true in time. */
export async function poll(condition: () => boolean | Promise<boolean>, timeoutMs: number): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() >= deadline) return false;
    await sleep(INTERVAL_MS);
  }
  return true;
}
