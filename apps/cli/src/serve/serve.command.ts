import { readSettings } from '@daymark/common';
import { Command, CommandRunner } from 'nest-commander';
import { runStoppable } from '../system/stoppable';
import { launch } from './launch';
import { welcome } from './welcome';

const HELP = `
The main variables, all optional:
  HOST, PORT            where to listen (default: 127.0.0.1, 3000)
  REDIS_URL             your own Redis, such as redis://:password@host:6379
  DATABASE_URL          your own MySQL, such as mysql://user:password@host/daymark
  DAYMARK_DATA_DIR      the data folder (default: .daymark)
  DAYMARK_ADMIN_KEY     (default: made at the first start, in the data folder)
  DAYMARK_CORS_ORIGINS  the origins whose pages may use the widget

Exit status: 0 stopped by Ctrl-C or SIGTERM, 1 failed.`;

@Command({
  name: 'serve',
  description: 'Run the service, with a private Redis and MySQL unless REDIS_URL and DATABASE_URL name your own',
})
export class ServeCommand extends CommandRunner {
  override setCommand(command: Parameters<CommandRunner['setCommand']>[0]): this {
    command
      .option('--json', 'announce the address as a line of JSON, like the log')
      .allowExcessArguments(false)
      .addHelpText('after', HELP);
    return super.setCommand(command);
  }

  async run(): Promise<void> {
    const { json } = this.command.opts<{ json?: boolean }>();
    const settings = readSettings(process.env);

    await runStoppable((stop) =>
      launch(settings, stop, (running) =>
        process.stdout.write(json ? `${JSON.stringify(running)}\n` : welcome(running)),
      ),
    );
  }
}
