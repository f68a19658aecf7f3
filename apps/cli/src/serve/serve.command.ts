import { readSettings } from '@daymark/common';
import { Command, CommandRunner } from 'nest-commander';
import { launch } from './launch';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

@Command({
  name: 'serve',
  description: 'Run the service, with a private Redis and MySQL unless REDIS_URL and DATABASE_URL name your own',
})
export class ServeCommand extends CommandRunner {
  async run(): Promise<void> {
    const settings = readSettings(process.env);

    const stop = new AbortController();
    // A repeated signal changes nothing: npm passes on the Ctrl-C that the terminal has already delivered.
    for (const signal of STOP_SIGNALS) process.on(signal, () => stop.abort());
    // A closed terminal or pipe must not cut the shutdown short.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

    try {
      await launch(settings, stop.signal);
    } catch (error) {
      if (error !== stop.signal.reason) throw error;
    }
  }
}
