import { tickAwake } from '@daymark/common';
import type { Redis } from 'ioredis';

/** With the tick in which a command is first seen, 1.5 seconds. */
const SILENCE_MS = 1400;

/**
 * Drops a connection that leaves a command unanswered, which fails that command and those after it at once. The
 * `commandTimeout` and `socketTimeout` of ioredis would take a stall of this thread for silence, and the timer of the
 * second outlives its socket and closes the next.
 */
export function dropWhenSilent(client: Redis): Redis {
  return client.on('connect', () => {
    const { stream } = client;
    const waiting: { readonly command: unknown; readonly since: number }[] = [];
    const timer = tickAwake((awakeMs) => {
      if (stream.destroyed) {
        clearInterval(timer);
        return;
      }
      const command = client.commandQueue.peekBack();
      if (command) waiting.push({ command, since: awakeMs });
      if (!waiting[0] || awakeMs - waiting[0].since < SILENCE_MS) return;
      const oldest = waiting.shift()?.command;
      if (client.commandQueue.toArray().some((queued) => queued === oldest))
        stream.destroy(new Error('no answer in time'));
    }).unref();
  });
}
