import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { LaunchError } from '../launch.error';
import { packageRoot } from '../package-root';
import { report } from '../report';
import type { PidFile } from '../system/pid-file';

export const SERVER_GRACE_MS = 30_000;

interface ServerOptions {
  env: Record<string, string>;
  pidFile: PidFile;
  stop: AbortSignal;
  onListening: (url: string) => void;
}

/** Resolves once the server has ended in order, and rejects if it ended in any other way. */
export async function runServer({ env, pidFile, stop, onListening }: ServerOptions): Promise<void> {
  const server = fork(join(packageRoot(), 'dist/apps/server/main.js'), {
    env: { ...process.env, ...env },
    // A young generation of this size outlasts a round of the outbox or a wave of batches, so they are never copied.
    execArgv: ['--enable-source-maps', '--max-semi-space-size=64'],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  if (server.pid !== undefined) pidFile.record(server.pid);

  let isListening = false;
  server.once('message', ({ url }: { url: string }) => {
    isListening = true;
    onListening(url);
  });

  const askToStop = (): void => {
    report('Stopping');
    // The signal may have reached the server too, and a second one could cut its shutdown short.
    if (isListening && server.connected) server.disconnect();
    else server.kill('SIGTERM');
    setTimeout(() => server.kill('SIGKILL'), SERVER_GRACE_MS).unref();
  };
  stop.addEventListener('abort', askToStop);
  const [status, signal] = (await once(server, 'exit')) as [number | null, NodeJS.Signals | null];
  stop.removeEventListener('abort', askToStop);

  // Nest ends a graceful shutdown by raising the signal again.
  if (status === 0 || signal === 'SIGTERM' || signal === 'SIGINT' || signal === 'SIGHUP') return;
  throw new LaunchError(`The server ${signal ? `was ended by ${signal}` : `exited with status ${String(status)}`}.`);
}
