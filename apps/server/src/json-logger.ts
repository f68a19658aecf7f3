import { ConsoleLogger } from '@nestjs/common';

/** Nest reports each module and route at the start, which tells an operator nothing. */
const START_UP_CHATTER = new Set<unknown>([
  'NestFactory',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'NestApplication',
]);

/** One JSON object a line. */
export class JsonLogger extends ConsoleLogger {
  constructor() {
    super({ json: true, logLevels: ['log', 'warn', 'error', 'fatal'] });
  }

  override log(message: unknown, ...rest: unknown[]): void {
    if (!START_UP_CHATTER.has(rest.at(-1))) super.log(message, ...rest);
  }
}
